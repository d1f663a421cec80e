import assert from "node:assert/strict";
import { inspect as show } from "node:util";
import fc from "fast-check";
import * as wasm from "../../support/wasm.ts";
import { argumentLists, Placeholder } from "./arguments.ts";
import { SIGNATURES, type Signature } from "./signatures.ts";

export interface Trial {
  input: Uint8Array;
  /** The second module, for the functions that take several. */
  other: Uint8Array;
  seed: number;
  /** How many times to call each function that has parameters. */
  calls: number;
}

interface WasmObject {
  free(): void;
}

const ARGUMENTS = new Map(SIGNATURES.map((it) => [it, argumentLists(it.parameters)]));
const unanswered = new Set(SIGNATURES.map(({ name }) => name));

/** The exports that have refused every call so far, and so have not really been tested. */
export const neverAnswered = () => [...unanswered];

const isWasmObject = (value: unknown): value is WasmObject =>
  value instanceof Object && "free" in value;

/** A refusal is a plain `Error`. A trap is a `RuntimeError`, and a full stack a `RangeError`. */
function isRefusal(error: unknown): boolean {
  return error instanceof Error && error.name === "Error" && error.message !== "";
}

function invoke({ kind, name }: Signature, target: object, args: unknown[]): unknown {
  const member = Reflect.get(target, name.split(".").at(-1) ?? name);
  if (kind === "getter") return member;
  return kind === "constructor" ? new member(...args) : member.apply(target, args);
}

/** Passes an input to every function, and calls every method of the objects that come of it. */
export async function callEverything({ input, other, seed, calls }: Trial): Promise<void> {
  const objects = new Map<string, WasmObject>();

  function fillIn(args: unknown[], modules: Uint8Array[]): unknown[] {
    return args.map((value) => {
      if (Array.isArray(value)) return fillIn(value, modules);
      if (!(value instanceof Placeholder)) return value;
      if (value.typeName === "Uint8Array") return modules.shift() ?? input;
      if (value.typeName === "Blob") return new Blob([input.slice()]);
      return objects.get(value.typeName) ?? value;
    });
  }

  async function call(signature: Signature, target: object, sample: unknown[]): Promise<void> {
    const args = fillIn(sample, [input, other]);
    // An argument that should be an object of ours is absent where the input was refused.
    if (args.some((value) => value instanceof Placeholder)) return;
    try {
      const result = await invoke(signature, target, args);
      unanswered.delete(signature.name);
      if (!isWasmObject(result)) return;
      if (objects.has(result.constructor.name)) result.free();
      else objects.set(result.constructor.name, result);
    } catch (error) {
      if (isRefusal(error)) return;
      // Later trials must not inherit the broken memory. The new instance starts at the next call.
      wasm.restart();
      wasm.assemble("");
      assert.fail(`${signature.name} threw on ${show(sample, { depth: 4 })}: ${show(error)}`);
    }
  }

  async function callEach(signatures: Signature[], target: object): Promise<void> {
    for (const signature of signatures) {
      const numRuns = signature.parameters.length > 0 ? calls : 1;
      const samples = fc.sample(ARGUMENTS.get(signature) ?? assert.fail(), { seed, numRuns });
      for (const sample of samples) await call(signature, target, sample);
    }
  }

  const ofKind = (kind: Signature["kind"]) => SIGNATURES.filter((it) => it.kind === kind);
  await callEach([...ofKind("constructor"), ...ofKind("function")], wasm);
  // The loop also reaches the objects that methods return on the way.
  for (const [className, object] of objects) {
    await callEach(
      SIGNATURES.filter(({ name }) => name.startsWith(`${className}.`)),
      object,
    );
  }
  for (const object of objects.values()) object.free();
}
