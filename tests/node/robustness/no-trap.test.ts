// No input makes any export trap, overflow the stack or throw anything but a plain Error.
// SEED and TRIALS in the environment give a different or a longer search.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { ALLOWED_DEPTH, awkwardModules } from "../../../tools/lib/awkward.ts";
import { example, modulesUnder, needsShared, shared } from "../../support/files.ts";
import { assemble, disassemble } from "../../support/wasm.ts";
import { callEverything, neverAnswered } from "./call-everything.ts";
import { cut, garbled, mutated } from "./damage.ts";
import { IMPORTS, withRandomInstructions } from "./random-instructions.ts";

const SEED = Number(process.env.SEED ?? 1);
const TRIALS = Number(process.env.TRIALS ?? 100);

/** The deepest that a recursion may go, and deep enough that one without a limit overflows the stack. */
const AWKWARD_SCALES = [ALLOWED_DEPTH, 50_000];
/** Larger modules take longer and reach no more code. */
const LARGEST_SEED_BYTES = 20_000;

const read = (folder: string) => modulesUnder(folder).map((path) => readFileSync(path));
const EXAMPLES = read(example(""));

function survives(inputs: fc.Arbitrary<Uint8Array>, others: Uint8Array[] = EXAMPLES) {
  const trials = fc.record({
    input: inputs,
    other: fc.oneof(inputs, fc.constantFrom(...others)),
    seed: fc.nat(),
    calls: fc.constant(2),
  });
  return fc.assert(fc.asyncProperty(trials, callEverything), {
    seed: SEED,
    numRuns: TRIALS,
    endOnFailure: true,
  });
}

function textForms(bytes: Buffer): string[] {
  const words = [...new Uint32Array(new Uint8Array(bytes).buffer)];
  return [
    disassemble(bytes),
    disassemble(bytes, { rawIds: true }),
    `const uint32_t shader[] = { ${words.map((word) => `0x${word.toString(16)}u`)} };`,
    `pub const SHADER: [u8; ${bytes.length}] = [${bytes.join(", ")}];`,
    bytes.toString("hex"),
    bytes.toString("base64"),
  ];
}

test("whole modules, with odd arguments", () => survives(fc.constantFrom(...EXAMPLES)));
test("modules cut short", () => survives(cut(EXAMPLES)));
test("mutated modules", () => survives(mutated(EXAMPLES)));
test("instructions made from the grammar, alone", () =>
  survives(withRandomInstructions([IMPORTS])));
test("instructions made from the grammar, in a module", () =>
  survives(withRandomInstructions(EXAMPLES)));

test("mutated corpus modules", needsShared, async () => {
  for (const folder of ["cases", "corpus", "corpus/clspv", "corpus/debug", "corpus/opencl"]) {
    const modules = read(shared(folder)).filter(({ length }) => length <= LARGEST_SEED_BYTES);
    await survives(mutated(modules), modules);
  }
});

test("garbled text, in UTF-8 and UTF-16", () => {
  const texts = garbled(EXAMPLES.flatMap(textForms));
  return survives(
    fc.oneof(
      texts.map((text) => Buffer.from(text)),
      texts.map((text) => Buffer.from(`\ufeff${text}`, "utf16le")),
    ),
  );
});

test("awkward shapes", async (t) => {
  for (const scale of AWKWARD_SCALES) {
    for (const [shape, input] of awkwardModules(assemble, scale)) {
      const trial = { input, other: input, seed: SEED, calls: 1 };
      await t.test(`${shape}, ${scale}`, () => callEverything(trial));
    }
  }
});

test("every export has answered at least one of those calls", () => {
  assert.deepEqual(neverAnswered(), []);
});
