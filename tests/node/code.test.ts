// Every real module decompiles, and the Code view's tokens account for each instruction with an effect.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { CodeRole, CodeRow } from "../../pkg/spirv_inspector.js";
import { example, modulesUnder, needsShared, shared } from "../support/files.ts";
import { decompile, lookup, Module } from "../support/wasm.ts";

const FUNCTION_STORAGE = 7;
const CALLS =
  /^Op(FunctionCall|Atomic|ControlBarrier|MemoryBarrier|ImageWrite|Emit|EndPrimitive|Trace|ExecuteCallable|ReportIntersection|SetMeshOutputs|RayQuery(?!Get)|CopyMemorySized|(?!Type).*Pipe$|Enqueue|GroupAsyncCopy|CooperativeMatrixStore)/;
const KEYWORDS = /^Op(Kill|Terminate|Demote|IgnoreIntersection|ReturnValue)/;

function* instructionsOf(module: Module): Generator<{ name: string; operands: Uint32Array }> {
  const words = new Uint32Array(module.binary().buffer);
  for (let at = 5, count = 0; at < words.length; at += count) {
    count = (words[at] ?? 0) >>> 16;
    if (count === 0) return;
    const name = lookup("Op", (words[at] ?? 0) & 0xffff)?.name ?? "";
    yield { name, operands: words.subarray(at + 1, at + count) };
  }
}

function allRows(module: Module): CodeRow[] {
  module.foldAllCode(false);
  return module.codeRows(0, module.codeLength());
}

/** The instructions with an effect that do not have exactly one token of their kind. */
function miscounted(module: Module, rows: readonly CodeRow[]): { seen: number; wrong: string[] } {
  const counts = new Map<string, number>();
  for (const { role, instruction } of rows.flatMap((row) => row.tokens))
    counts.set(`${role} ${instruction}`, (counts.get(`${role} ${instruction}`) ?? 0) + 1);
  const localTypes = new Set<number | undefined>();
  const localPointers = new Set<number | undefined>();
  const result = { seen: 0, wrong: [] as string[] };
  for (const [index, { name, operands }] of [...instructionsOf(module)].entries()) {
    const [first, second] = operands;
    if (name === "OpTypePointer" && second === FUNCTION_STORAGE) localTypes.add(first);
    else if (localTypes.has(first) && !name.startsWith("OpType")) localPointers.add(second);
    const isStore = name === "OpStore" || name === "OpCopyMemory";
    const role: CodeRole | false =
      (isStore && "assignment") ||
      (CALLS.test(name) && "function") ||
      (KEYWORDS.test(name) && "keyword");
    if (!role) continue;
    const count = counts.get(`${role} ${index}`) ?? 0;
    // A compiler's temporary disappears, and its store with it.
    const mayVanish = isStore && localPointers.has(first);
    result.seen++;
    if (count > 1 || (count === 0 && !mayVanish)) result.wrong.push(`#${index} ${name}: ${count}`);
  }
  return result;
}

test("each instruction with an effect appears exactly once", needsShared, () => {
  let total = 0;
  const faults = [...modulesUnder(shared("corpus")), ...modulesUnder(shared("cases"))].flatMap(
    (path) => {
      const module = new Module(readFileSync(path));
      const rows = allRows(module);
      const text = rows.map(
        ({ depth, tokens }) => `${"    ".repeat(depth)}${tokens.map((it) => it.text).join("")}\n`,
      );
      assert.equal(text.join(""), module.decompile(), path);
      const { seen, wrong } = miscounted(module, rows);
      module.free();
      total += seen;
      return wrong.map((fault) => `${path} ${fault}`);
    },
  );
  assert.deepEqual(faults, []);
  assert.ok(total > 7_000, `only ${total} instructions have an effect`);
});

test("every instruction of a function leads to a line that leads back to it", () => {
  const module = new Module(readFileSync(example("raymarch.frag.spv")));
  module.foldAllCode(true);
  for (const { start, end } of module.codeFunctions())
    for (let instruction = start; instruction < end; instruction++) {
      const row = module.revealInCode(instruction) ?? -1;
      assert.ok(
        module.codeRows(row, row + 1)[0]?.instructions.includes(instruction),
        `#${instruction}`,
      );
    }
  module.free();
});

test("a folded function is copied whole", () => {
  const module = new Module(readFileSync(example("raymarch.frag.spv")));
  module.foldAllCode(true);
  assert.equal(module.codeText(0, module.codeLength()), module.decompile());
  module.free();
});

test("an unknown entry point is refused with the names that there are", () => {
  const input = readFileSync(example("mesh.frag.spv"));
  assert.throws(
    () => decompile(input, { entryPoint: "other" }),
    /no entry point named "other".*"main"/,
  );
});
