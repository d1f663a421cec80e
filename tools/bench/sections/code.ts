import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { basename } from "node:path";
import { largeModule } from "../../lib/corpus.ts";
import { figure, table, times } from "../markdown.ts";
import { ours, RUNS } from "../readers.ts";
import { elapsedMs } from "../timing.ts";

const TARGET_RATIO = 20;

export default function code(): string {
  const path = largeModule("10mb");
  const ourMs = ours("decompile", path).warmMs;
  // Some builds of spirv-cross crash late on this module. The time until then is a lower bound.
  let ending = "";
  const peerMs = elapsedMs(() => {
    const { error, status, signal } = spawnSync("spirv-cross", ["-V", "--output", devNull, path]);
    if (error) throw error;
    if (status !== 0) ending = `, then failed (${signal ?? status})`;
  });
  const row = [
    basename(path),
    figure(ourMs),
    figure(peerMs) + ending,
    times(peerMs / ourMs),
    times(TARGET_RATIO),
  ];
  return `## Decompiling

Milliseconds. Ours is the wasm, warm, as a median of ${RUNS}. That of spirv-cross is one run of its whole process.

${table(["Module", "**decompile**", "spirv-cross -V", "Ratio", "Target"], [row])}`;
}
