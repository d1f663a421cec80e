// Instructions that follow the grammar, and mean nothing: their ids and enumerants are random.
import fc from "fast-check";
import { assemble, lookup } from "../../support/wasm.ts";
import { at, PLACES, split, withWordCount } from "./damage.ts";

type Entry = NonNullable<ReturnType<typeof lookup>>;
type Random = () => number;

const BOUND_WORD = 3;
const LARGEST_DENSE_VALUE = 7000;

const SETS = [
  "GLSL.std.450",
  "OpenCL.std",
  "DebugInfo",
  "OpenCL.DebugInfo.100",
  "NonSemantic.Shader.DebugInfo.100",
  "NonSemantic.ClspvReflection.6",
];

/** A module that imports each of the sets, under the ids from 1 up. */
export const IMPORTS = assemble(
  SETS.map((set, index) => `%${index + 1} = OpExtInstImport "${set}"`).join("\n"),
);

const VALUES = [
  ...Array(LARGEST_DENSE_VALUE).keys(),
  ...Array.from({ length: 19 }, (_, bit) => 2 ** (13 + bit)),
];
const entriesByKind = new Map<string, Entry[]>();

function entriesOf(kind: string): Entry[] {
  const entries = entriesByKind.get(kind) ?? VALUES.flatMap((value) => lookup(kind, value) ?? []);
  entriesByKind.set(kind, entries);
  return entries;
}

/** Half are among the first, where the core of SPIR-V is and the analyses do most. */
function anyEntry(kind: string, random: Random): Entry {
  const entries = entriesOf(kind);
  return at(entries, random() % 2 ? random() : random() % 80);
}

function operandWords(entry: Entry, header: number[], random: Random): number[] {
  const anyId = () => 1 + (random() % (header[BOUND_WORD] as number));
  const one = (kind: string): number[] => {
    if (kind === "IdResult") return [(header[BOUND_WORD] as number)++];
    if (kind === "LiteralString") return [0x6e69616d, 0];
    if (kind.startsWith("Id")) return [anyId()];
    if (kind.startsWith("Pair")) return [anyId(), anyId()];
    if (kind.startsWith("Literal")) return [at([0, 1, 2, 3, 4, 16, 32, 64, 0xffff_ffff], random())];
    const enumerant = anyEntry(kind, random);
    return [enumerant.value, ...operandWords(enumerant, header, random)];
  };
  return entry.operands.flatMap(({ kind, quantifier }) => {
    const count = { one: 1, optional: random() % 2, any: random() % 4 }[quantifier];
    return Array.from({ length: count }, () => one(kind)).flat();
  });
}

function instruction(header: number[], random: Random): number[] {
  if (random() % 4) {
    const entry = anyEntry("Op", random);
    return withWordCount([entry.value, ...operandWords(entry, header, random)]);
  }
  const set = random() % SETS.length;
  const entry = anyEntry(at(SETS, set), random);
  const result = (header[BOUND_WORD] as number)++;
  const head = [lookup("Op", "OpExtInst")?.value ?? 0, 1 + (random() % result), result, 1 + set];
  return withWordCount([...head, entry.value, ...operandWords(entry, header, random)]);
}

/** One of the modules, with such instructions put in at random places. */
export function withRandomInstructions(modules: Uint8Array[]): fc.Arbitrary<Uint8Array> {
  const counts = fc.integer({ min: 1, max: 300 });
  const streams = fc.infiniteStream(PLACES);
  return fc.tuple(fc.constantFrom(...modules), counts, streams).map(([bytes, count, stream]) => {
    const random = () => stream.next().value as number;
    const [header = [], ...instructions] = split(bytes);
    for (let added = 0; added < count; added++) {
      instructions.splice(random() % (instructions.length + 1), 0, instruction(header, random));
    }
    return new Uint8Array(Uint32Array.from([...header, ...instructions.flat()]).buffer);
  });
}
