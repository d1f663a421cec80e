import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assemble } from "../../../www/node.ts";
import { awkwardModules } from "../../lib/awkward.ts";
import { ROOT } from "../../lib/paths.ts";
import { figure, megabytes, type Row, table } from "../markdown.ts";
import { ours } from "../readers.ts";

const SCALES = [10_000, 100_000];
const RUNS = 3;
const FOLDER = join(ROOT, "target/awkward");

function measure(shape: string, bytes: Uint8Array, scale: number): string[] {
  const path = join(FOLDER, `${shape.replaceAll(" ", "-")}-${scale}.spv`);
  writeFileSync(path, bytes);
  const inspected = ours("inspect", path, RUNS);
  return [
    megabytes(bytes.length),
    figure(inspected.warmMs),
    megabytes(inspected.memoryBytes),
    figure(ours("disassemble", path, RUNS).warmMs),
    figure(ours("validate", path, RUNS).warmMs),
  ];
}

export default function awkward(): string {
  mkdirSync(FOLDER, { recursive: true });
  const [small = new Map<string, string[]>(), big] = SCALES.map((scale) => {
    const modules = [...awkwardModules(assemble, scale)];
    return new Map(modules.map(([shape, bytes]) => [shape, measure(shape, bytes, scale)]));
  });
  const rows = [...small].map(
    ([shape, cells]): Row => [shape, ...cells.map((it, i) => `${it} → ${big?.get(shape)?.[i]}`)],
  );
  return `## Awkward shapes

Each shape of \`tools/lib/awkward.ts\` at the scales ${SCALES.map(figure).join(" → ")}. Linear growth is tenfold.

${table(["Shape", "Size, MB", "inspect, ms", "Its wasm memory, MB", "disassemble, ms", "validate, ms"], rows)}`;
}
