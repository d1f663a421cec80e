import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import { awkwardModules, computeShader, repeat } from "../../tools/lib/awkward.ts";
import { example } from "../support/files.ts";
import {
  assemble,
  type CompareCell,
  type CompareRow,
  Comparison,
  diff,
  disassemble,
} from "../support/wasm.ts";

const fragment = readFileSync(example("mesh.frag.spv"));
const vertex = readFileSync(example("mesh.vert.spv"));

/** A chain of additions, in which the steps at `subtractions` subtract. */
function chain(...subtractions: number[]): string {
  const step = (i: number) =>
    `%v${i + 1} = ${subtractions.includes(i) ? "OpISub" : "OpIAdd"} %uint %v${i} %one`;
  return computeShader({ body: `%v0 = OpCopyObject %uint %one\n${repeat(40, step)}` });
}

function open(t: TestContext, before: string, after: string): Comparison {
  const comparison = new Comparison(assemble(before), assemble(after));
  t.after(() => comparison.free());
  return comparison;
}

const marks = (cell: CompareCell | null) =>
  cell?.marked.map((place) => cell.tokens[place]?.text).join() ?? "";

function outline(rows: CompareRow[]): string {
  const word = (row: CompareRow) => {
    if (row.kind === "fold") return `(${row.count})`;
    if (row.kind === "different") return `${marks(row.before)}>${marks(row.after)}`;
    return row.kind === "same" ? "=" : "#";
  };
  return rows.map(word).join(" ");
}

test("diff takes text forms, and gives plain data", () => {
  const renumbered = new TextEncoder().encode(disassemble(fragment));
  assert.equal(diff(fragment, renumbered).identical, true);
  const found = diff(vertex, fragment);
  assert.equal(found.identical, false);
  assert.deepEqual(JSON.parse(JSON.stringify(found)), found);
  assert.throws(() => diff(fragment, new Uint8Array()), /later module does not open.*empty/);
});

test("ignoring debug information does not make modules identical", () => {
  const named = (name: string) => assemble(computeShader({ debug: `OpName %one "${name}"` }));
  const { identical, parts } = diff(named("a"), named("b"), { ignoreDebug: true });
  assert.deepEqual([identical, parts], [false, []]);
  assert.equal(diff(named("a"), named("b")).parts?.length, 1);
});

test("changes have context, and what lies between them folds", (t) => {
  const comparison = open(t, chain(), chain(10, 30));
  const rows = (count: number) => outline(comparison.rows(0, count + 5));
  assert.equal(
    rows(comparison.layOut({})),
    "# (10) = = = OpIAdd>OpISub = = = (13) = = = OpIAdd>OpISub = = = (8)",
  );
  const steps = [0, 5, 13].map((from) =>
    [false, true].map((backwards) => comparison.nextChange(from, backwards)),
  );
  assert.deepEqual(steps, [
    [5, 13],
    [13, 13],
    [5, 5],
  ]);
  assert.equal(
    rows(comparison.unfold(17)),
    `# (10) = = = OpIAdd>OpISub = = = (13) = = = OpIAdd>OpISub${" =".repeat(11)}`,
  );
  assert.match(rows(comparison.layOut({ isUnified: true })), /^# \(10\) = = = OpIAdd> >OpISub = /);
});

test("with unchanged rows shown, each instruction of each module is in one row", (t) => {
  const comparison = new Comparison(vertex, fragment);
  t.after(() => comparison.free());
  const rows = comparison.rows(0, comparison.layOut({ showsUnchanged: true }));
  const totals = comparison
    .sectionSizes()
    .map((sizes) => sizes.reduce((sum, { size }) => sum + size.instructions, 0));
  for (const [place, side] of (["before", "after"] as const).entries()) {
    const indexes = rows.flatMap((row) => ("before" in row ? (row[side]?.instruction ?? []) : []));
    assert.deepEqual(
      indexes.toSorted((a, b) => a - b),
      [...Array(totals[place]).keys()],
    );
  }
});

test("two long strings are shown where they part", (t) => {
  const source = (word: string) =>
    computeShader({
      debug: `OpSourceExtension "same" %file = OpString "a" OpSource GLSL 450 %file "${"x".repeat(500)} ${word}"`,
    });
  const comparison = open(t, source("old"), source("new"));
  assert.match(outline(comparison.rows(0, comparison.layOut({}))), /"…x{29} old">"…x{29} new"/);
});

test("awkward shapes that grow are compared as growth", () => {
  const larger = awkwardModules(assemble, 8000);
  for (const [shape, smaller] of awkwardModules(assemble, 7000)) {
    const { identical, parts } = diff(smaller, larger.get(shape) as Uint8Array);
    const removed = parts?.reduce((sum, part) => sum + part.removed, 0);
    assert.deepEqual([identical, removed], [shape === "a huge id bound", 0], shape);
  }
});

test("past the limit of instructions, all but the alignment is still given", () => {
  const nops = Buffer.alloc(4_000_000 * 4, Buffer.from([0, 0, 1, 0]));
  const { identical, hostChanges, parts } = diff(vertex, Buffer.concat([fragment, nops]));
  assert.deepEqual([identical, parts], [false, null]);
  assert.deepEqual(hostChanges, diff(vertex, fragment).hostChanges);
});
