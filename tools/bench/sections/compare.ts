import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Diff, diff } from "../../../www/node.ts";
import { largeModule, modulesUnder, shared } from "../../lib/corpus.ts";
import { ROOT } from "../../lib/paths.ts";
import { capture } from "../../lib/process.ts";
import { figure, type Row, table } from "../markdown.ts";
import { elapsedMs } from "../timing.ts";

const SOURCE = join(ROOT, "tests/fixtures/compare/lit.frag");
const EDITS = {
  "a constant": ["albedo * 0.03", "albedo * 0.05"],
  "an operator": ["toLight + toEye", "toLight - toEye"],
  "a new statement": ["vec3 normal = ", "bump = bump * albedo; vec3 normal = "],
  "a new `if`": ["if (diffuse", "if (diffuse < 1.0) sum = albedo; if (diffuse"],
  "a new struct member": ["vec3 color;", "vec4 direction; vec3 color;"],
} as const;
const BUILDS = { named: [], stripped: ["-g0"], optimized: ["-g0"] };
const PASSES = ["--eliminate-dead-code-aggressive", "--ssa-rewrite", "--merge-blocks", "-O"];
const SAMPLE_STEP = 10;

const HEADER_WORDS = 5;
const NOP = Buffer.from([0, 0, 1, 0]);
const [OP_FUNCTION, OP_FUNCTION_END] = [54, 56];

/** As a unified diff has them, where a changed instruction is two. */
function lineCount({ parts }: Diff): number {
  return (parts ?? []).reduce((sum, part) => sum + part.removed + part.added + 2 * part.changed, 0);
}

/** Ours, and spirv-diff's. */
function lineCounts(before: string, after: string): [number, number] {
  const theirs = capture("spirv-diff", ["--no-color", "--no-header", before, after]);
  const ours = diff(readFileSync(before), readFileSync(after));
  return [lineCount(ours), theirs.match(/^[-+]/gm)?.length ?? 0];
}

function rebuildRows(folder: string): Row[] {
  const source = readFileSync(SOURCE, "utf8");
  const compile = (name: string, input: string, build: keyof typeof BUILDS) => {
    const path = join(folder, name);
    capture("glslang", ["-V", ...BUILDS[build], "--stdin", "-S", "frag", "-o", path], { input });
    if (build === "optimized") capture("spirv-opt", ["-O", path, "-o", path]);
    return path;
  };
  const builds = Object.keys(BUILDS) as (keyof typeof BUILDS)[];
  for (const build of builds) compile(build, source, build);
  return Object.entries(EDITS).map(([edit, [old, replacement]]) => [
    edit,
    ...builds.map((build) =>
      lineCounts(
        join(folder, build),
        compile("edited", source.replace(old, replacement), build),
      ).join(" / "),
    ),
  ]);
}

function optimizerRows(folder: string): Row[] {
  const sample = modulesUnder(shared("corpus/glslang")).filter(
    (_, index) => index % SAMPLE_STEP === 0,
  );
  const optimized = join(folder, "optimized");
  return PASSES.map((pass) => {
    const counts = sample.map((path) => {
      capture("spirv-opt", ["--skip-validation", pass, path, "-o", optimized]);
      return lineCounts(path, optimized);
    });
    const total = (tool: 0 | 1) => counts.reduce((sum, pair) => sum + pair[tool], 0);
    const shorter = counts.filter(([ours, theirs]) => ours < theirs).length;
    const longer = counts.filter(([ours, theirs]) => ours > theirs).length;
    return [`\`${pass}\``, sample.length, total(0), total(1), shorter, longer];
  });
}

/** The same instructions with next to nothing to align, which is the slowest case for a diff. */
function withReversedBody(module: Buffer): Buffer {
  const instructions = [];
  for (let start = HEADER_WORDS * 4; start < module.length; ) {
    const end = start + module.readUInt16LE(start + 2) * 4;
    instructions.push(module.subarray(start, end));
    start = end;
  }
  const first = instructions.findIndex((bytes) => bytes.readUInt16LE() === OP_FUNCTION) + 1;
  const end = instructions.findIndex((bytes) => bytes.readUInt16LE() === OP_FUNCTION_END);
  const body = instructions.slice(first, end).reverse();
  return Buffer.concat([
    module.subarray(0, HEADER_WORDS * 4),
    ...instructions.slice(0, first),
    ...body,
    ...instructions.slice(end),
  ]);
}

function timeRows(): Row[] {
  const [ten, fifty] = [readFileSync(largeModule("10mb")), readFileSync(largeModule("50mb"))];
  const pairs: [string, Buffer, Buffer][] = [
    ["10 MB, one function: identical", ten, ten],
    ["10 MB, one function: one instruction added", ten, Buffer.concat([ten, NOP])],
    ["10 MB, one function: its body reversed", ten, withReversedBody(ten)],
    ["50 MB, 2,000 functions: one instruction added", fifty, Buffer.concat([fifty, NOP])],
  ];
  return pairs.map(([label, before, after]) => [
    label,
    figure(elapsedMs(() => diff(before, after))),
  ]);
}

export default function compare(): string {
  const folder = mkdtempSync(join(tmpdir(), "spirv-inspector-"));
  try {
    return `## Compare

Lines of a diff after one edit of lit.frag, ours / spirv-diff's.

${table(["Edit", ...Object.keys(BUILDS)], rebuildRows(folder))}

Lines of the diffs between corpus modules and what spirv-opt makes of them.

${table(["Pass", "Modules", "Ours", "spirv-diff", "Ours shorter", "Ours longer"], optimizerRows(folder))}

${table(["`diff`", "ms"], timeRows())}`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
