/** Source lines of real compilers' output. src/source/tests.rs has those of written assembly. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { capture } from "../../tools/lib/process.ts";
import {
  fixture,
  modulesUnder,
  needsPrograms,
  needsShared,
  scratchFolder,
  shared,
} from "../support/files.ts";
import { Module } from "../support/wasm.ts";

const needsGlslang = needsPrograms("glslang", "spirv-opt");

/** Where marked.comp calls each built-in function, and the text there. */
const KNOWN_PLACES = {
  Sin: "marked.comp:8 float x = sin(value);",
  Cos: "marked.glsl:3 return cos(x);",
  Tan: "marked.comp:100 x = tan(x);",
  Sqrt: "generated.in:7 value = sqrt(x);",
};

function compile(flags: string[], passes: string[] = []): Module {
  const output = join(scratchFolder(), "marked.spv");
  capture("glslang", ["-V", ...flags, "marked.comp", "-o", output], { cwd: fixture("source") });
  if (passes.length > 0) capture("spirv-opt", [...passes, output, "-o", output]);
  return new Module(readFileSync(output));
}

function rowText(module: Module, file: number, row: number): string {
  return (module.sourceRow(file, row).spans ?? []).map(({ text }) => text).join("");
}

/** Each instruction as its words. */
function instructionsOf(module: Module): string[][] {
  const { instructionCount } = module.report();
  return Array.from({ length: instructionCount }, (_, index) =>
    module.tokens(index).map(({ text }) => text),
  );
}

/** The frames of the call of a built-in function, each with its line's text. */
function framesOf(module: Module, builtIn: string): string[] {
  const index = instructionsOf(module).findIndex((words) => words.includes(builtIn));
  return module
    .sourceFrames(index)
    .map(({ fileName, line, file, row }) =>
      `${fileName.replace("./", "")}:${line} ${rowText(module, file, row).trim()}`.trim(),
    );
}

for (const flags of [
  "-g --target-env vulkan1.0",
  "-g --target-env vulkan1.3",
  "-gVS --target-env vulkan1.0",
  "-gVS --target-env vulkan1.3",
]) {
  test(`glslang ${flags} gives the known places`, needsGlslang, () => {
    const module = compile(flags.split(" "));
    for (const [builtIn, place] of Object.entries(KNOWN_PLACES))
      assert.deepEqual(framesOf(module, builtIn), [place]);
  });
}

test("glslang -gV gives files and lines without text", needsGlslang, () => {
  const module = compile(["-gV"]);
  for (const [builtIn, place] of Object.entries(KNOWN_PLACES))
    assert.deepEqual(framesOf(module, builtIn), [place.split(" ")[0]]);
});

test("what spirv-opt inlines is traced to its call", needsGlslang, () => {
  // The validator takes a line number past the end of the text for a fault, even after #line.
  const module = compile(["-gVS"], ["--skip-validation", "-O"]);
  assert.deepEqual(framesOf(module, "Cos"), [KNOWN_PLACES.Cos, "marked.comp:12 x = bent(x);"]);
});

test("a character that is split between pieces of source is joined", needsShared, () => {
  const module = new Module(readFileSync(shared("cases/source-continued-split-utf8/input.spv")));
  assert.equal(rowText(module, 0, 0), "// cost 5€ each, paid");
});

test("in the corpus, lines and instructions lead to each other", needsShared, (t) => {
  let [modules, markers, linked] = [0, 0, 0];
  for (const path of modulesUnder(shared("corpus"))) {
    const module = new Module(readFileSync(path));
    const files = module.sourceFiles();
    if (files.some(({ rowCount }) => rowCount > 0)) {
      assert.ok(module.hasSource(), path);
      modules += 1;
      markers += checkLineMarkers(module, path);
      for (const [file] of files.entries()) linked += checkRows(module, file, path);
    }
    module.free();
  }
  assert.ok(modules > 0 && markers > 0 && linked > 0);
  t.diagnostic(`${modules} modules, ${markers} line markers, ${linked} instructions`);
});

/** Each OpLine and DebugLine is at the line that its own text gives. Returns their number. */
function checkLineMarkers(module: Module, path: string): number {
  const instructions = instructionsOf(module).map((words) => words.join(" "));
  const hasDebugLines = instructions.some((text) => text.includes(" DebugLine "));
  const marker = hasDebugLines ? / DebugLine \S+ %uint_([1-9]\d*)/ : /^OpLine \S+ ([1-9]\d*)/;
  let count = 0;
  for (const [index, text] of instructions.entries()) {
    const line = marker.exec(text)?.[1];
    if (!line) continue;
    assert.equal(module.sourceFrames(index)[0]?.line, Number(line), `${path} #${index}`);
    count += 1;
  }
  return count;
}

/** A row costs as many instructions as it has, and each of them leads back. Returns their number. */
function checkRows(module: Module, file: number, path: string): number {
  let count = 0;
  for (const row of module.findSourceRows(file, "", false)) {
    const { cost, inlinedCost } = module.sourceRow(file, row);
    const instructions = module.sourceInstructions(file, row);
    assert.equal(instructions.length, cost + inlinedCost, `${path} row ${row}`);
    for (const index of instructions) {
      const leadsBack = module
        .sourceFrames(index)
        .some((frame) => frame.file === file && frame.row === row);
      assert.ok(leadsBack, `${path} #${index}`);
    }
    count += cost;
  }
  return count;
}
