import { statSync } from "node:fs";
import { largeModule } from "../../lib/corpus.ts";
import { firstCallInChromium, openInChromium } from "../browser.ts";
import { figure, megabytes, type Row, table, times } from "../markdown.ts";
import { ours, type Peer, peerProcessMs, RUNS, TURNS } from "../readers.ts";
import { median } from "../timing.ts";
import type { Work } from "../worker.ts";

/** How many times faster than a peer we must be, and aim to be. */
type Goal = [must?: number, aim?: number];

interface Contest {
  module: "1mb" | "10mb";
  work: Work;
  peer: Peer;
  warm: Goal;
  first: Goal;
}

const CONTESTS: Contest[] = [
  {
    module: "10mb",
    work: "disassemble, raw ids",
    peer: "spirv-dis --raw-id",
    warm: [4, 10],
    first: [4, 10],
  },
  { module: "10mb", work: "disassemble", peer: "spirv-dis", warm: [10, 25], first: [10, 25] },
  { module: "10mb", work: "inspect", peer: "spirv-cross --reflect", warm: [4], first: [1, 3] },
  { module: "1mb", work: "inspect", peer: "spirv-cross --reflect", warm: [1, 2], first: [0.25, 1] },
];
const PAINT_GOAL: Goal = [3, 6];

/** The most wasm memory, as a multiple of the file's size. */
const MEMORY_GOAL: Goal = [4, 2.5];

function verdicts([must, aim]: Goal, isMet: (goal: number) => boolean): string[] {
  return [must, aim].map((goal) =>
    goal === undefined ? "" : `${times(goal)}: ${isMet(goal) ? "met" : "**missed**"}`,
  );
}

function speedRow(work: string, ourMs: number, peer: Peer, peerMs: number, goal: Goal): Row {
  const ratio = peerMs / ourMs;
  const goals = verdicts(goal, (least) => ratio >= least);
  return [work, figure(ourMs), peer, figure(peerMs), times(ratio), ...goals];
}

function memoryRow(state: string, bytes: number, fileBytes: number): Row {
  const ratio = bytes / fileBytes;
  return [state, megabytes(bytes), times(ratio), ...verdicts(MEMORY_GOAL, (most) => ratio <= most)];
}

function contestRows({ module, work, peer, warm, first }: Contest): Row[] {
  const path = largeModule(module);
  // In turns, so that a slow spell of the machine meets both sides.
  const turns = Array.from({ length: TURNS }, () => ({
    ...ours(work, path),
    peerMs: peerProcessMs(peer, path, 1) ?? Number.NaN,
  }));
  const ms = (time: keyof (typeof turns)[number]) => median(turns.map((turn) => turn[time]));
  const label = `${work}, ${megabytes(statSync(path).size)} MB`;
  return [
    speedRow(`${label}, warm`, ms("callMs"), peer, ms("peerMs"), warm),
    speedRow(`${label}, first call`, ms("firstMs"), peer, ms("peerMs"), first),
  ];
}

async function chromiumRow({ module, peer, first }: Contest): Promise<Row> {
  const path = largeModule(module);
  const runs: number[] = [];
  while (runs.length < RUNS) runs.push(await firstCallInChromium("inspect", path));
  const label = `inspect, ${megabytes(statSync(path).size)} MB, first call in Chromium`;
  return speedRow(label, median(runs), peer, peerProcessMs(peer, path) ?? Number.NaN, first);
}

export default async function targets(): Promise<string> {
  const speed = CONTESTS.flatMap(contestRows);
  for (const contest of CONTESTS.filter(({ work }) => work === "inspect"))
    speed.push(await chromiumRow(contest));
  const path = largeModule("10mb");
  const { size } = statSync(path);
  const { paintMs, memoryBytes } = await openInChromium(path);
  const peer = "spirv-dis --raw-id";
  const label = `drop to first paint, ${megabytes(size)} MB`;
  speed.push(speedRow(label, paintMs, peer, peerProcessMs(peer, path) ?? Number.NaN, PAINT_GOAL));

  const memory = [
    memoryRow("`new Module`, in Node", ours("open", path, 0).memoryBytes, size),
    memoryRow("the page, after Overview and Instructions", memoryBytes, size),
  ];
  return `## Disassembling and reflecting

Medians of ${TURNS} turns, and of ${RUNS} drops. A peer's time is its whole process. Ours is the call in Node: warm on bytes in memory, and as the first call of a new process, with reading the file.

${table(["Work", "Ours, ms", "Peer", "Peer, ms", "Our speed", "Must reach", "Aim"], speed)}

${table([`Wasm memory, ${megabytes(size)} MB`, "MB", "Of the file", "At most", "Aim"], memory)}`;
}
