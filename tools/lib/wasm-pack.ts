import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { ROOT } from "./paths.ts";
import { run } from "./process.ts";

type Settings = {
  build: { target: string; profile: string; "out-dir": string };
  test: { browsers: string[] };
};

export const settings = parse(readFileSync(join(ROOT, "wasm-pack.toml"), "utf8")) as Settings;

/** Set-up has put the tools on PATH, so wasm-pack need not download its own. */
const NO_DOWNLOADS = ["--mode", "no-install"];

/** Builds the wasm, its JavaScript bindings and their declarations. */
export function buildWasm(profile = settings.build.profile): void {
  const { target, "out-dir": outDir } = settings.build;
  const options = [`--${profile}`, "--target", target, "--out-dir", outDir, "--no-pack"];
  run("wasm-pack", ["--log-level", "warn", "build", ...NO_DOWNLOADS, ...options]);
  // wasm-pack's ignore file would keep its whole output out of `npm pack`.
  rmSync(join(ROOT, outDir, ".gitignore"), { force: true });
}
