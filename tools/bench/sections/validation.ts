import { statSync } from "node:fs";
import { basename } from "node:path";
import { largeModule } from "../../lib/corpus.ts";
import { capture } from "../../lib/process.ts";
import { figure, megabytes, type Row, table, times } from "../markdown.ts";
import { ours, RUNS } from "../readers.ts";
import { elapsedMs, median } from "../timing.ts";

/** How many times faster than spirv-val we must be on each module. */
const SPEED_GOALS = [
  ["1mb", 2],
  ["10mb", 50],
  ["50mb", 15],
] as const;

/** The most wasm memory, as a multiple of the file's size. */
const MEMORY_GOAL = 5;

const verdict = (goal: number, isMet: boolean) => `${times(goal)}: ${isMet ? "met" : "**missed**"}`;

export default function validation(): string {
  const rows = SPEED_GOALS.map(([name, goal]): Row => {
    const path = largeModule(name);
    const { size } = statSync(path);
    const calls = Array.from({ length: RUNS }, () => ours("validate", path, 0));
    const ourMs = median(calls.map((call) => call.firstMs));
    const memory = Math.max(...calls.map((call) => call.memoryBytes));
    const theirMs = elapsedMs(() => capture("spirv-val", ["--target-env", "vulkan1.2", path]));
    return [
      basename(path),
      figure(ourMs),
      figure(theirMs),
      times(theirMs / ourMs),
      verdict(goal, theirMs / ourMs >= goal),
      megabytes(memory),
      times(memory / size),
      verdict(MEMORY_GOAL, memory / size <= MEMORY_GOAL),
    ];
  });
  const speed = ["Ours, ms", "spirv-val, ms", "Our speed", "Must reach"];
  return `## Validation

For vulkan1.2. Ours is the first call of a new process, with reading the file, as a median of ${RUNS}. spirv-val's is its whole process, run once.

${table(["Module", ...speed, "Wasm memory, MB", "Of the file", "At most"], rows)}`;
}
