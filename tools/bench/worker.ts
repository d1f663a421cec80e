// `worker.ts <work> <runs> <module>`: times our wasm in a process of its own, where no earlier work
// has warmed the compiler or grown the memory. Prints a Measurement as JSON.
import { readFileSync } from "node:fs";
import init, { decompile, disassemble, inspect, Module, validate } from "../../www/node.ts";
import { elapsedMs, medianMs } from "./timing.ts";

const WORK = {
  inspect,
  disassemble,
  decompile,
  "disassemble, raw ids": (bytes: Uint8Array) => disassemble(bytes, { rawIds: true }),
  validate: (bytes: Uint8Array) => validate(bytes, { environment: "vulkan1.2" }),
  open: (bytes: Uint8Array) => new Module(bytes).free(),
};

/** V8 is still optimizing during these. */
const WARM_UP_CALLS = 4;

export type Work = keyof typeof WORK;

/** Times but the last include reading the file, as those of the peers' processes do. */
export interface Measurement {
  firstMs: number;
  /** The median of the calls after the warm-up. */
  warmMs: number;
  /** The wasm's whole memory after the first call. It never shrinks, so this is the peak. */
  memoryBytes: number;
  /** As `warmMs`, on bytes that are in memory. */
  callMs: number;
}

const [work, runs, path = ""] = process.argv.slice(2);
const call = () => WORK[work as Work](readFileSync(path));
const { memory } = await init();
const firstMs = elapsedMs(call);
const memoryBytes = memory.buffer.byteLength;
for (let warmUp = 0; warmUp < Math.min(WARM_UP_CALLS, Number(runs)); warmUp++) call();
const warmMs = medianMs(Number(runs), call);
const bytes = readFileSync(path);
const callMs = medianMs(Number(runs), () => WORK[work as Work](bytes));
const measurement: Measurement = { firstMs, warmMs, memoryBytes, callMs };
console.log(JSON.stringify(measurement));
