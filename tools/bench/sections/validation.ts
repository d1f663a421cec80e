import { statSync } from "node:fs";
import { largeModule } from "../../lib/corpus.ts";
import { capture } from "../../lib/process.ts";
import { firstCallInChromium } from "../browser.ts";
import { figure, megabytes, type Row, table, times } from "../markdown.ts";
import { ours, RUNS, TURNS } from "../readers.ts";
import { elapsedMs, median } from "../timing.ts";
import type { Measurement } from "../worker.ts";

/** How many times faster than spirv-val we must be on each module. */
const SPEED_GOALS = [
  ["1mb", 2],
  ["10mb", 50],
  ["50mb", 15],
] as const;

/** The most wasm memory, as a multiple of the file's size. */
const MEMORY_GOAL = 5;

const verdict = (goal: number, isMet: boolean) => `${times(goal)}: ${isMet ? "met" : "**missed**"}`;

/** spirv-val takes half a minute on a module of more bytes, and then runs once. */
const QUICK_BYTES = 1 << 20;

async function moduleRows(path: string, goal: number): Promise<Row[]> {
  const { size } = statSync(path);
  const [inNode, inChromium, ofPeer]: [Measurement[], number[], number[]] = [[], [], []];
  for (let turn = 0; turn < (size < QUICK_BYTES ? TURNS : RUNS); turn++) {
    inNode.push(ours("validate", path, 0));
    inChromium.push(await firstCallInChromium("validate", path));
    if (turn === 0 || size < QUICK_BYTES)
      ofPeer.push(elapsedMs(() => capture("spirv-val", ["--target-env", "vulkan1.2", path])));
  }
  const memory = Math.max(...inNode.map((call) => call.memoryBytes)) / size;
  const row = (engine: string, ourMs: number, ...rest: string[]): Row => {
    const ratio = median(ofPeer) / ourMs;
    const speed = [
      figure(ourMs),
      figure(median(ofPeer)),
      times(ratio),
      verdict(goal, ratio >= goal),
    ];
    return [`${megabytes(size)} MB, ${engine}`, ...speed, ...rest];
  };
  const nodeMs = median(inNode.map((call) => call.firstMs));
  return [
    row("Chromium", median(inChromium), "", ""),
    row("Node", nodeMs, times(memory), verdict(MEMORY_GOAL, memory <= MEMORY_GOAL)),
  ];
}

export default async function validation(): Promise<string> {
  const rows: Row[] = [];
  for (const [name, goal] of SPEED_GOALS) rows.push(...(await moduleRows(largeModule(name), goal)));
  const speed = ["Ours, ms", "spirv-val, ms", "Our speed", "Must reach"];
  return `## Validation

For vulkan1.2. Ours is the first call of a new process, with reading the file, as a median of ${TURNS} on the smallest module and of ${RUNS} on the others. spirv-val's is its whole process.

${table(["Module", ...speed, "Wasm memory, of the file", "At most"], rows)}`;
}
