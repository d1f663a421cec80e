import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { hazards, validate } from "../../../www/node.ts";
import { largeModule, modulesUnder, shared } from "../../lib/corpus.ts";
import { figure, type Row, table, times } from "../markdown.ts";
import { RUNS } from "../readers.ts";
import { medianMs } from "../timing.ts";

/** The most that `hazards` may cost, as a multiple of `validate`. */
const MOST = 2;

function row(name: string, paths: string[]): Row {
  const modules = paths.map((path) => readFileSync(path));
  const warmMs = (work: (bytes: Uint8Array) => unknown) => {
    const all = () => modules.map((bytes) => work(bytes));
    all();
    return medianMs(RUNS, all);
  };
  const [own, other] = [warmMs(hazards), warmMs(validate)];
  const verdict = own <= other * MOST ? "met" : "MISSED";
  return [name, figure(own), figure(other), times(own / other), verdict];
}

export default function hazardsSection(): string {
  const large = (["1mb", "10mb", "50mb"] as const).map(largeModule);
  const rows = [
    row("The whole corpus", modulesUnder(shared("corpus"))),
    ...large.map((path) => row(basename(path), [path])),
  ];
  return `## Hazards

Milliseconds in the wasm, warm, medians of ${RUNS}. Each call opens the module anew.

${table(["Modules", "hazards", "validate", "Ratio", `At most ${MOST}x`], rows)}`;
}
