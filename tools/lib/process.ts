import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import which from "which";
import { ROOT } from "./paths.ts";

/** The full path of the first of these programs that is on PATH. */
export function findProgram(...names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}

/** Runs a program in the checkout, showing its output. Throws if it fails. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  capture(program, args, { stdio: "inherit", ...options });
}

/** Runs a program in the checkout and returns its standard output. Throws if it fails. */
export function capture(program: string, args: string[], options: SpawnSyncOptions = {}): string {
  const result = spawnSync(program, args, { cwd: ROOT, maxBuffer: Infinity, ...options });
  if (result.status !== 0) {
    const cause = result.error?.message ?? result.signal ?? `exit status ${result.status}`;
    const output = `${result.stdout ?? ""}${result.stderr ?? ""}`;
    throw new Error(`\`${[program, ...args].join(" ")}\` failed: ${cause}\n${output}`.trim());
  }
  return result.stdout?.toString() ?? "";
}
