// Past each limit comes a clear refusal or diagnostic, in a process with little memory and time.
import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as awkward from "../../../tools/lib/awkward.ts";
import { capture } from "../../../tools/lib/process.ts";
import { scratchFolder } from "../../support/files.ts";
import { assemble } from "../../support/wasm.ts";
import type { Call } from "./capped.ts";

const MIB = 1 << 20;
const WASM_PAGE_BYTES = 1 << 16;
const INPUT_LIMIT_BYTES = 256 * MIB;

const CAPS = [`--wasm-max-mem-pages=${(64 * MIB) / WASM_PAGE_BYTES}`, "--max-old-space-size=768"];
/** Far more than any case needs on a busy machine, and far less than a hang. */
const TIMEOUT_MS = 60_000;

function saved(contents: Uint8Array): string {
  return join(scratchFolder({ input: contents }), "input");
}

function capped(call: Call, path: string): string {
  const args = [...CAPS, "--import", "tsx", "tests/node/limits/capped.ts", call, path];
  return capture(process.execPath, args, { timeout: TIMEOUT_MS });
}

const diagnosticsOf = (source: string) => capped("inspect", saved(assemble(source)));

/** A small module, padded with zeros. */
function paddedTo(bytes: number): string {
  const path = saved(assemble(awkward.computeShader({})));
  truncateSync(path, bytes);
  return path;
}

test("the cap bites: a module within the input limit but over the cap is not opened", () => {
  assert.match(capped("Module", paddedTo(100 * MIB)), /Error/);
  assert.match(capped("Module", paddedTo(10 * MIB)), /^accepted/);
});

const TAKE_INPUT: Call[] = [
  "inspect",
  "disassemble",
  "validate",
  "assemble",
  "checkDevice",
  "inspectPipeline",
  "diff",
  "readBlob",
  "Module",
];

for (const call of TAKE_INPUT) {
  test(`${call} refuses an input over 256 MiB before it copies it`, () => {
    assert.match(capped(call, paddedTo(INPUT_LIMIT_BYTES + 1)), /^Error: .*256 MiB/);
  });
}

test("types may nest up to the limit, and no deeper", () => {
  assert.doesNotMatch(diagnosticsOf(awkward.nestedArrays(1000)), /nested deeper/);
  assert.match(diagnosticsOf(awkward.nestedArrays(20_000)), /nested deeper than the limit of 1024/);
});

test("a decoration group is not applied without end", () => {
  assert.match(diagnosticsOf(awkward.wideDecorationGroup(50_000)), /Groups apply over \d+/);
});

test("faults are not listed without end", () => {
  const debug = awkward.repeat(50_000, (i) => `OpName %undefined${i} "x"`);
  assert.match(diagnosticsOf(awkward.computeShader({ debug })), /over 1000 faults/);
});

test("nothing is sized from the id bound", () => {
  assert.match(capped("inspect", saved(awkward.hugeBound(assemble))), /id bound 4294967295/);
});

test("a disassembly too long for a string is refused", () => {
  const source = awkward.computeShader({
    debug: `OpName %one "${"x".repeat(2000)}"`,
    body: awkward.repeat(300, (i) => `%c${i} = OpCompositeConstruct %uint ${"%one ".repeat(1000)}`),
  });
  assert.match(capped("disassemble", saved(assemble(source))), /^Error: .*500 MiB/);
});

test("the report's lists end, and say so", () => {
  const declarations = awkward.repeat(120_000, (i) => `%c${i} = OpConstant %uint ${i}`);
  assert.match(
    diagnosticsOf(awkward.computeShader({ declarations })),
    /limit of 100000 listed constants/,
  );
});

test("a small module cannot have a huge reflection", () => {
  const bind = (i: number) => `OpDecorate %v${i} DescriptorSet 0 OpDecorate %v${i} Binding ${i}`;
  const offset = (i: number) => `OpMemberDecorate %block ${i} Offset ${i * 4}`;
  const source = awkward.computeShader({
    annotations: `OpDecorate %block Block ${awkward.repeat(500, offset)} ${awkward.repeat(1000, bind)}`,
    declarations: `%block = OpTypeStruct ${"%uint ".repeat(500)}
      %pointer = OpTypePointer Uniform %block
      ${awkward.repeat(1000, (i) => `%v${i} = OpVariable %pointer Uniform`)}`,
  });
  assert.match(diagnosticsOf(source), /over the limit on uses of resources/);
});

test("validating many types takes memory in step with the file", () => {
  const element = (i: number) => (i % 100 === 0 ? "%uint" : `%a${i - 1}`);
  const declarations = awkward.repeat(330_000, (i) => `%a${i} = OpTypeArray ${element(i)} %one`);
  // The cap is 12 times this module.
  assert.equal(capped("validate", saved(assemble(awkward.computeShader({ declarations })))), "\n");
});
