import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { ROOT } from "./paths.ts";
import { run } from "./process.ts";

/** All that generators read or write in the checkout. */
const SOURCES = ["src", "examples", "tools"];
const MANIFESTS = ["package.json", "tsconfig.json", "Cargo.toml", "rustfmt.toml"];

/** Runs every script in tools/generate on the Khronos data under a prefix. */
export function generate(khronosPrefix: string, checkout = ROOT): void {
  const folder = join(checkout, "tools/generate");
  for (const script of readdirSync(folder).filter((name) => name.endsWith(".ts"))) {
    const args = ["--import", "tsx", join(folder, script), khronosPrefix];
    run(process.execPath, args, { cwd: checkout });
  }
  run("rustfmt", ["--edition", "2024", "src/lib.rs"], { cwd: checkout });
}

/** Generates into a copy of the checkout, and throws if any file comes out different. */
export function checkGenerated(khronosPrefix: string): void {
  const copy = mkdtempSync(join(tmpdir(), "spirv-inspector-"));
  try {
    for (const name of [...SOURCES, ...MANIFESTS]) {
      cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    }
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
    generate(khronosPrefix, copy);
    const drifted = SOURCES.flatMap((folder) => filesUnder(join(copy, folder)))
      .map((path) => relative(copy, path))
      .filter((path) => !sameContents(join(copy, path), join(ROOT, path)));
    if (drifted.length > 0) {
      throw new Error(`Out of date, so run \`npm run generate\`: ${drifted.join(", ")}`);
    }
  } finally {
    rmSync(copy, { recursive: true });
  }
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

function sameContents(generated: string, committed: string): boolean {
  return existsSync(committed) && readFileSync(generated).equals(readFileSync(committed));
}
