// The ways to install a tool. Each does nothing on a machine that lacks its package manager.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { CACHE } from "../lib/paths.ts";
import { findProgram, run } from "../lib/process.ts";
import { environment, pinned } from "./versions.ts";

/** New pins get a new environment, so that no outdated tool is found in the old one. */
const pins = createHash("sha256").update(environment.dependencies.join()).digest("hex");
const CONDA_PREFIX = join(CACHE, `conda-${pins.slice(0, 8)}`);
const CARGO_ROOT = join(CACHE, "cargo");
const NPM_PREFIX = join(CACHE, "npm");

/** Where the installers put programs. */
export const BIN_FOLDERS = [
  join(CONDA_PREFIX, "bin"),
  join(CARGO_ROOT, "bin"),
  join(NPM_PREFIX, "node_modules/.bin"),
];

/** rustup waits for ever where it cannot reach its server. */
const RUSTUP_TIMEOUT_MS = 10 * 60 * 1000;

/** Installs packages of environment.yml, where micromamba, mamba or conda is on PATH. */
export function condaInstall(packages: string[]): void {
  const conda = findProgram("micromamba", "mamba", "conda");
  if (!conda || packages.length === 0) return;
  console.error(`Installing ${packages.join(", ")} with ${basename(conda)} into ${CONDA_PREFIX}`);
  const command = existsSync(join(CONDA_PREFIX, "conda-meta")) ? "install" : "create";
  const channels = environment.channels.flatMap((channel) => ["--channel", channel]);
  const options = ["--yes", "--quiet", "--prefix", CONDA_PREFIX, "--override-channels"];
  run(conda, [command, ...options, ...channels, ...packages.map((it) => `${it}=${pinned(it)}`)]);
}

export function rustup(...args: string[]): void {
  if (findProgram("rustup")) run("rustup", args, { timeout: RUSTUP_TIMEOUT_MS });
}

export function cargoInstall(crate: string, version: string): void {
  if (!findProgram("cargo")) return;
  console.error(`Compiling ${crate} ${version} into ${CARGO_ROOT}. This happens once.`);
  // These tools run for seconds at most, so optimizing them takes longer than it ever saves.
  const env = { ...process.env, CARGO_PROFILE_RELEASE_OPT_LEVEL: "0" };
  run("cargo", ["install", "--quiet", "--root", CARGO_ROOT, `${crate}@${version}`], { env });
}

export function npmInstall(name: string, version: string): void {
  console.error(`Installing ${name} ${version} with npm into ${NPM_PREFIX}`);
  run("npm", ["install", "--silent", "--prefix", NPM_PREFIX, `${name}@${version}`]);
}

/** Installs system packages only as root, which is to say in a container. It never uses sudo. */
export function aptInstall(...packages: string[]): void {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return;
  console.error(`Installing ${packages.join(", ")} with apt-get`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-qq", "--no-install-recommends", ...packages], { env });
}
