import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixture, modulesUnder, needsPrograms, needsShared, shared } from "../support/files.ts";
import { type Amount, assemble, Module } from "../support/wasm.ts";

const HEADER_BYTES = 20;
/** The import of NonSemantic.DebugPrintf, and the extension that allows it. */
const PRINTF_DECLARATION_BYTES = 64;
/** Of folders with no debug set, whose modules are much alike, every fourth is compared. */
const SAMPLING_STEP = 4;

function sum(rows: readonly { size: Amount }[], unit: keyof Amount = "bytes"): number {
  return rows.reduce((total, { size }) => total + size[unit], 0);
}

test("a fixture's bytes are where its text says", () => {
  const module = new Module(assemble(readFileSync(fixture("source/op-line.spvasm"), "utf8")));
  const { debug, functions, opcodes } = module.statistics();
  // Nine OpLine of four words, and an OpNoLine. The first OpLine is outside the function.
  assert.deepEqual(debug.find(({ part }) => part === "lines")?.size, {
    bytes: 148,
    instructions: 10,
  });
  assert.deepEqual(functions, [
    {
      id: 10,
      blocks: 3,
      size: { bytes: 384, instructions: 27 },
      debug: { bytes: 132, instructions: 9 },
    },
  ]);
  assert.deepEqual(opcodes.find(({ name }) => name === "OpIAdd")?.size, {
    bytes: 60,
    instructions: 3,
  });
});

test("in the corpus, sections, functions and opcodes each add up", needsShared, () => {
  for (const path of modulesUnder(shared("corpus"))) {
    const bytes = readFileSync(path);
    const module = new Module(bytes);
    const sections = module.sectionSizes();
    const { debug, functions, opcodes } = module.statistics();
    const section = (name: string) => sum(sections.filter((row) => row.section === name));
    assert.equal(sum(sections), bytes.length, path);
    assert.equal(sum(opcodes), bytes.length - HEADER_BYTES - section("unreadable"), path);
    assert.equal(sum(sections, "instructions"), sum(opcodes, "instructions"), path);
    assert.equal(sum(debug), section("debug"), path);
    assert.equal(
      sum(functions) - sum(functions.map((row) => ({ size: row.debug }))),
      section("code"),
      path,
    );
    module.free();
  }
});

/** How many bytes spirv-opt strips. --strip-debug alone leaves a non-semantic set and its strings. */
function strippedBySpirvOpt(input: Buffer): number {
  const passes = input.includes("NonSemantic.Shader") ? ["--strip-nonsemantic"] : [];
  const args = ["--skip-validation", ...passes, "--strip-debug", "-", "-o", "-"];
  return input.length - execFileSync("spirv-opt", args, { input }).length;
}

/** --strip-nonsemantic takes printf too, which is not debug information. */
function printfBytes(module: Module): number {
  const calls = sum(module.statistics().opcodes.filter(({ name }) => name.endsWith("DebugPrintf")));
  const formats = sum(module.sectionSizes().filter(({ section }) => section === "reflection"));
  return calls > 0 ? calls + formats + PRINTF_DECLARATION_BYTES : 0;
}

test("stripping saves what spirv-opt strips", {
  skip: needsShared.skip || needsPrograms("spirv-opt").skip,
}, (t) => {
  const counts = { compared: 0, damaged: 0, withOpenClSet: 0 };
  const isSampled = (path: string, place: number) =>
    /[/\\](debug|opencl)[/\\]/.test(path) || place % SAMPLING_STEP === 0;
  for (const path of modulesUnder(shared("corpus")).filter(isSampled)) {
    const bytes = readFileSync(path);
    const module = new Module(bytes);
    // spirv-opt 2026.2 refuses the first kind and crashes on the second.
    if (module.report().diagnostics.some(({ severity }) => severity === "error"))
      counts.damaged += 1;
    else if (/OpenCL\.DebugInfo|\0DebugInfo\0/.test(bytes.toString("latin1")))
      counts.withOpenClSet += 1;
    else {
      const printf = bytes.includes("NonSemantic.Shader") ? printfBytes(module) : 0;
      assert.equal(sum(module.statistics().debug) + printf, strippedBySpirvOpt(bytes), path);
      counts.compared += 1;
    }
    module.free();
  }
  assert.ok(counts.compared > 0);
  t.diagnostic(JSON.stringify(counts));
});

test("stripping an OpenCL debug set saves all that is written for it", () => {
  const text = readFileSync(fixture("source/opencl-debug-info.spvasm"), "utf8");
  const stripped = text.replace(/^%\w+ = OpString "[^"]*"|^(%\w+ = OpExtInst|OpLine).*/gm, "");
  const saved = assemble(text).length - assemble(stripped).length;
  assert.equal(sum(new Module(assemble(text)).statistics().debug), saved);
});
