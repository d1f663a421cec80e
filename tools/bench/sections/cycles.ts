import { readFileSync } from "node:fs";
import init, { Module } from "../../../www/node.ts";
import { modulesUnder, shared } from "../../lib/corpus.ts";
import { type Row, table } from "../markdown.ts";

const MODULES_A_ROUND = 1000;
const ROUNDS = 3;

export default async function cycles(): Promise<string> {
  const modules = modulesUnder(shared("corpus")).map((path) => readFileSync(path));
  const round = [...modules, ...modules].slice(0, MODULES_A_ROUND);
  const { memory } = await init();
  const rows = Array.from({ length: ROUNDS }, (_, index): Row => {
    for (const bytes of round) {
      const module = new Module(bytes);
      module.report();
      module.free();
    }
    return [(index + 1) * round.length, memory.buffer.byteLength];
  });
  return `## Opening and closing

Corpus modules are opened, reported on and freed in one wasm instance.

${table(["Modules opened", "Wasm memory, bytes"], rows)}`;
}
