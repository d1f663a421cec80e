import { readFileSync } from "node:fs";
import { disassemble, inspect, Module } from "../../../www/node.ts";
import { modulesUnder, shared } from "../../lib/corpus.ts";
import { figure, type Row, table } from "../markdown.ts";
import { peerLibraryMs, peerProcessMs } from "../readers.ts";
import { mean, median, medianMs } from "../timing.ts";

const RUNS = 11;

/** Starting a process for every module takes minutes, and says little but what a start costs. */
const PROCESS_SAMPLE_STEP = 10;

type Times = (number | null)[];

function summary(reader: string, times: Times): Row {
  const microseconds = times.filter((time) => time !== null).map((time) => time * 1000);
  return [reader, microseconds.length, figure(mean(microseconds)), figure(median(microseconds))];
}

export default function corpus(): string {
  const paths = modulesUnder(shared("corpus"));
  const modules = paths.map((path) => readFileSync(path));
  const oursMs = (work: (bytes: Uint8Array) => unknown) => {
    for (const bytes of modules) work(bytes);
    return modules.map((bytes) => medianMs(RUNS, () => work(bytes)));
  };
  const reportTexts = modules.map((bytes) => JSON.stringify(inspect(bytes)));
  const spirq = peerLibraryMs("spirq", RUNS, paths);
  const libraries: Record<string, Times> = {
    "**inspect**": oursMs(inspect),
    "**`new Module`**: the index alone": oursMs((bytes) => new Module(bytes).free()),
    "`JSON.parse` of our report": reportTexts.map((text) => medianMs(RUNS, () => JSON.parse(text))),
    "**disassemble**": oursMs(disassemble),
    spirq,
    rspirv: peerLibraryMs("rspirv", RUNS, paths),
    floor: peerLibraryMs("floor", RUNS, paths),
  };
  const comparable = (times: Times) => times.filter((_, index) => spirq[index] !== null);
  const sample = paths.filter(
    (_, index) => spirq[index] !== null && index % PROCESS_SAMPLE_STEP === 0,
  );

  const rows = [
    ...Object.entries(libraries).map(([reader, times]) => summary(reader, comparable(times))),
    ...(["spirq", "spirv-cross --reflect", "spirv-dis"] as const).map((peer) =>
      summary(
        `${peer}, whole process`,
        sample.map((path) => peerProcessMs(peer, path)),
      ),
    ),
  ];
  return `## The corpus

Microseconds a module, over those of the ${paths.length} that spirq accepts. Ours are in bold. Libraries are timed in their process, on bytes in memory, as the median of ${RUNS} calls. Whole processes are timed on every ${PROCESS_SAMPLE_STEP}th module.

${table(["Reader", "Modules read", "Mean", "Median"], rows)}`;
}
