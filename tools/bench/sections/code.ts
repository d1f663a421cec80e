import { basename } from "node:path";
import { largeModule } from "../../lib/corpus.ts";
import { capture } from "../../lib/process.ts";
import { figure, table, times } from "../markdown.ts";
import { ours, RUNS } from "../readers.ts";
import { elapsedMs } from "../timing.ts";

const TARGET_RATIO = 20;

export default function code(): string {
  const path = largeModule("10mb");
  const ourMs = ours("decompile", path).warmMs;
  // spirv-cross recurses for each block, and overflows the usual stack on this module.
  const script = 'ulimit -s "$(ulimit -H -s)" && exec spirv-cross -V --output /dev/null "$0"';
  const peerMs = elapsedMs(() => capture("sh", ["-c", script, path]));
  const row = [
    basename(path),
    figure(ourMs),
    figure(peerMs),
    times(peerMs / ourMs),
    times(TARGET_RATIO),
  ];
  return `## Decompiling

Milliseconds. Ours is the wasm, warm, as a median of ${RUNS}. That of spirv-cross is one run of its whole process.

${table(["Module", "**decompile**", "spirv-cross -V", "Ratio", "Target"], [row])}`;
}
