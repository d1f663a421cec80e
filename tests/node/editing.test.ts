import assert from "node:assert/strict";
import { test } from "node:test";
import { computeShader } from "../../tools/lib/awkward.ts";
import { exampleBytes } from "../support/page.ts";
import {
  assemble,
  checkAssembly,
  completions,
  counterparts,
  diff,
  editableText,
} from "../support/wasm.ts";

/** Each finding as its code and the text that it underlines. */
function underlined(text: string): string[] {
  return checkAssembly(text).findings.map(
    ({ code, span }) => `${code}: ${text.slice(span.start, span.end)}`,
  );
}

/** The words offered at the `¦`. */
function offered(text: string): string[] {
  const [before = "", after = ""] = text.split("¦");
  return completions(before, after).map(({ label }) => label);
}

test("every syntax error is found, and none that follows from another", () => {
  const text = `; é 😀\nOpCapability Shadre\n%f = OpTypeFloa 32\n%c = OpConstant %f 1\nOpName %x 7`;
  assert.deepEqual(underlined(text), ["syntax: Shadre", "syntax: OpTypeFloa", "syntax: 7"]);
  assert.equal(checkAssembly("; nothing").assembles, false);
});

test("a finding of the validator stands on its operand", () => {
  const text = computeShader({ body: "; 😀\n%sum = OpIAdd %uint %one %missing" });
  assert.deepEqual(underlined(text), ["undefined-id: %missing"]);
  const { instructionStarts } = checkAssembly(text);
  assert.ok(text.startsWith("%sum", instructionStarts.at(-3)));
});

test("the broken example has two errors and a hazard, also as text", () => {
  const { findings } = checkAssembly(editableText(exampleBytes("decal.frag.spv"), 1 << 20));
  assert.deepEqual(findings.map(({ severity }) => severity).sort(), ["error", "error", "warning"]);
});

test("the text of a module assembles to the same module", () => {
  for (const name of ["raymarch.frag.spv", "saxpy.spv"]) {
    const module = exampleBytes(name);
    assert.ok(diff(module, assemble(editableText(module, 1 << 20))).identical);
  }
  assert.throws(() => editableText(exampleBytes("saxpy.spv"), 100), /too large to edit/);
});

test("completion follows the grammar", () => {
  const head =
    '%glsl = OpExtInstImport "GLSL.std.450"\n%float = OpTypeFloat 32\n%x = OpUndef %float\n';
  for (const [line, wanted, unwanted] of [
    ["¦", "OpStore", "OpLoad"],
    ["%a = ¦", "OpLoad", "OpStore"],
    ["%a = OpLoad ¦", "%float", "%x"],
    ["%a = OpLoad %float ¦\n%later = OpLabel", "%later", "Aligned"],
    ["%a = OpLoad %float %x Volatile|¦", "Aligned", "%x"],
    ["OpDecorate %x BuiltIn ¦", "FragCoord", "Binding"],
    ["%a = OpExtInst %float %glsl ¦", "Normalize", "%x"],
    ["%a = OpExtInst %float %glsl Sqrt ¦", "%x", "Sqrt"],
  ] as const) {
    const words = offered(head + line);
    assert.ok(words.includes(wanted) && !words.includes(unwanted), line);
  }
  for (const line of ["OpReturn ¦", "; ¦", 'OpName %x "a ¦', "OpNonsense ¦"])
    assert.deepEqual(offered(head + line), [], line);
});

test("an instruction or id is found in the next build, and one that has gone is not", () => {
  const build = (body: string) => assemble(computeShader({ body }));
  const before = build("%50 = OpNot %uint %one\n%51 = OpBitCount %uint %one");
  const after = build("%60 = OpBitCount %uint %one");
  const { ids } = counterparts(before, after, { instructions: [], ids: [50, 51, 999] });
  assert.deepEqual(ids, [null, 60, null]);
});
