// Compiles the page's examples into examples/generated, so that building the page needs no
// shader compiler. The argument is the prefix where the Khronos tools are installed.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "../lib/paths.ts";
import { capture } from "../lib/process.ts";

interface Example {
  source: string;
  /** The Vulkan version to compile and validate for. */
  target: string;
  flags?: string[];
  /** Changes to the disassembly, which break the module as a faulty tool might. */
  faults?: [RegExp, string][];
}

const EXAMPLES: Example[] = [
  { source: "mesh.vert", target: "vulkan1.1" },
  { source: "mesh.frag", target: "vulkan1.1" },
  { source: "histogram.comp", target: "vulkan1.1" },
  { source: "path.rgen", target: "vulkan1.2" },
  { source: "path.rchit", target: "vulkan1.2" },
  { source: "path.rmiss", target: "vulkan1.2" },
  { source: "saxpy.spvasm", target: "vulkan1.0" },
  { source: "raymarch.frag", target: "vulkan1.0", flags: ["-g"] },
  {
    source: "decal.frag",
    target: "vulkan1.0",
    flags: ["-g"],
    faults: [
      [/OpDecorate %layer Flat/, ""],
      [/OpStore %color %\d+/, "OpStore %color %float_1"],
    ],
  },
];

const SOURCES = join(ROOT, "examples");
const OUTPUT = join(SOURCES, "generated");

const [prefix] = process.argv.slice(2);
if (!prefix) throw new Error("Usage: examples.ts <prefix of the Khronos tools>");
const programs = resolve(prefix, "bin");

/** Runs beside the sources, because debug information records the path that it is given. */
function runTool(name: string, args: string[]): void {
  capture(join(programs, name), args, { cwd: SOURCES });
}

function breakModule(path: string, target: string, faults: [RegExp, string][]): void {
  runTool("spirv-dis", [path, "-o", path]);
  const text = faults.reduce((text, fault) => text.replace(...fault), readFileSync(path, "utf8"));
  writeFileSync(path, text);
  runTool("spirv-as", ["--target-env", target, path, "-o", path]);
}

rmSync(OUTPUT, { recursive: true, force: true });
mkdirSync(OUTPUT);
for (const { source, target, flags = [], faults } of EXAMPLES) {
  const compiler = source.endsWith(".spvasm") ? "spirv-as" : "glslang";
  const output = join(OUTPUT, `${source.replace(/\.spvasm$/, "")}.spv`);
  runTool(compiler, ["--target-env", target, ...flags, source, "-o", output]);
  runTool("spirv-val", ["--target-env", target, "--scalar-block-layout", output]);
  if (faults) breakModule(output, target, faults);
}
