import { statSync } from "node:fs";
import { largeModule } from "../../lib/corpus.ts";
import { openInChromium } from "../browser.ts";
import { figure, megabytes, type Row, table, times } from "../markdown.ts";
import { ours, type Peer, peerProcessMs, RUNS } from "../readers.ts";
import { median } from "../timing.ts";
import type { Work } from "../worker.ts";

/** How many times faster than a peer we must be, and aim to be. */
interface Goal {
  must?: number;
  aim?: number;
}

const SPEED_GOALS: [Work, (Goal & { peer: Peer })[]][] = [
  ["disassemble, raw ids", [{ peer: "spirv-dis --raw-id", must: 4, aim: 10 }]],
  ["disassemble", [{ peer: "spirv-dis", must: 10, aim: 25 }]],
  [
    "inspect",
    [
      { peer: "spirv-cross --reflect", must: 4 },
      { peer: "spirq", must: 1 },
      { peer: "floor", aim: 0.5 },
    ],
  ],
];

/** With fewer, the machine's noise decides the close verdicts. */
const TURNS = 21;

const STATES = [
  ["warm", "callMs"],
  ["warm, with reading", "warmMs"],
  ["first call, with reading", "firstMs"],
] as const;
const PAINT_GOAL: Goal = { must: 1, aim: 4 };

/** The most wasm memory, as a multiple of the file's size. */
const MEMORY_GOAL = { must: 4, aim: 2.5 };

function verdicts({ must, aim }: Goal, isMet: (goal: number) => boolean): string[] {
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

export default async function targets(): Promise<string> {
  const path = largeModule("10mb");
  const peerMs = (peer: Peer, runs?: number) => peerProcessMs(peer, path, runs) ?? Number.NaN;

  const speed = SPEED_GOALS.flatMap(([work, goals]) => {
    // In turns, so that a slow spell of the machine meets both sides.
    const turns = Array.from({ length: TURNS }, () => ({
      ours: ours(work, path),
      peers: goals.map(({ peer }) => peerMs(peer, 1)),
    }));
    return goals.flatMap(({ peer, ...goal }, place) => {
      const theirMs = median(turns.map((turn) => turn.peers[place] ?? Number.NaN));
      return STATES.map(([state, time]) => {
        const ourMs = median(turns.map((turn) => turn.ours[time]));
        return speedRow(`${work} (${state})`, ourMs, peer, theirMs, goal);
      });
    });
  });
  const { paintMs, memoryBytes } = await openInChromium(path);
  const rawIds = "spirv-dis --raw-id";
  speed.push(speedRow("drop to first paint", paintMs, rawIds, peerMs(rawIds), PAINT_GOAL));

  const { size } = statSync(path);
  const memory = [
    memoryRow("`new Module`, in Node", ours("open", path, 0).memoryBytes, size),
    memoryRow("the page, after Overview and Instructions", memoryBytes, size),
  ];
  return `## Targets, on the ${megabytes(size)} MB module

Medians of ${TURNS} turns, and of ${RUNS} drops. A peer's time is its whole process. Ours is the call in Node: after five calls, alone and with reading the file, and as the first call of a new process.

${table(["Work", "Ours, ms", "Peer", "Peer, ms", "Our speed", "Must reach", "Aim"], speed)}

${table(["Wasm memory", "MB", "Of the file", "At most", "Aim"], memory)}`;
}
