// Runs and times each reader.
import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { join } from "node:path";
import { CACHE } from "../lib/paths.ts";
import { capture, run } from "../lib/process.ts";
import { medianMs } from "./timing.ts";
import type { Measurement, Work } from "./worker.ts";

export const RUNS = 5;

/** For the close verdicts, which the machine's noise would decide with fewer. */
export const TURNS = 11;

const PEERS_TARGET = join(CACHE, "peers");
const PEERS_PROGRAM = join(PEERS_TARGET, "release/peers");

export function buildPeers(): void {
  const paths = ["--manifest-path", "tools/bench/peers/Cargo.toml", "--target-dir", PEERS_TARGET];
  run("cargo", ["build", "--quiet", "--release", ...paths]);
}

/** Each peer's command line, to which the module's path is added. */
const COMMANDS = {
  "spirv-dis": ["spirv-dis", "-o", devNull],
  "spirv-dis --raw-id": ["spirv-dis", "--raw-id", "-o", devNull],
  "spirv-cross --reflect": ["spirv-cross", "--reflect", "--output", devNull],
  rspirv: [PEERS_PROGRAM, "rspirv", "1"],
  spirq: [PEERS_PROGRAM, "spirq", "1"],
  floor: [PEERS_PROGRAM, "floor", "1"],
};

export type Peer = keyof typeof COMMANDS;
export const PEERS = Object.keys(COMMANDS) as Peer[];

/** The median time of a peer's whole process, or null if it refuses the module. */
export function peerProcessMs(peer: Peer, path: string, runs = RUNS): number | null {
  const [program = "", ...args] = COMMANDS[peer];
  const start = () => spawnSync(program, [...args, path], { encoding: "utf8" });
  const { error, status, stdout } = start();
  if (error) throw error;
  return status !== 0 || stdout === "null\n" ? null : medianMs(runs, start);
}

/** A library's median time for each module, inside one process. Null where it refuses one. */
export function peerLibraryMs(peer: Peer, runs: number, paths: string[]): (number | null)[] {
  const lines = capture(PEERS_PROGRAM, [peer, String(runs), ...paths]);
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function ours(work: Work, path: string, runs = RUNS): Measurement {
  const args = ["--import", "tsx", "tools/bench/worker.ts", work, String(runs), path];
  return JSON.parse(capture(process.execPath, args));
}
