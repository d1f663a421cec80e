// Ways to damage a module or its text.
import fc from "fast-check";

const HEADER_WORDS = 5;

/** Small numbers are ids and enumerants that exist, so the damage gets past the parser. */
export const WORDS = fc.oneof(
  { weight: 3, arbitrary: fc.nat(12) },
  { weight: 3, arbitrary: fc.nat(200) },
  fc.constantFrom(0xffff, 0x1_0000, 0x7fff_ffff, 0x8000_0000, 0xffff_ffff),
  fc.nat(0xffff_ffff),
);

/** Each number is taken modulo what it indexes. */
export const PLACES = fc.noBias(fc.nat(0xff_ffff));

export const at = <Item>(items: Item[], place: number) => items[place % items.length] as Item;

/** The header, and then each instruction, as its words. */
export function split(bytes: Uint8Array): number[][] {
  const words = [...new Uint32Array(new Uint8Array(bytes).buffer)];
  const parts = [words.splice(0, HEADER_WORDS)];
  while (words[0]) parts.push(words.splice(0, words[0] >>> 16 || 1));
  return parts;
}

export function withWordCount([head = 0, ...operands]: number[], opcode = head & 0xffff): number[] {
  return [((operands.length + 1) << 16) | opcode, ...operands];
}

type Edit = (parts: number[][], index: number, place: number, word: number) => void;

/** All but the last keep the framing whole, so that the analyses see the rest of the module. */
const EDITS: Record<string, Edit> = {
  setOperand(parts, index, place, word) {
    const words = at(parts, index);
    if (words.length > 1) words[1 + (place % (words.length - 1))] = word;
  },
  swapInOpcode(parts, index, place) {
    parts[index] = withWordCount(at(parts, index), (at(parts, place)[0] ?? 0) & 0xffff);
  },
  shorten(parts, index, place) {
    const words = at(parts, index);
    parts[index] = withWordCount(words.slice(0, 1 + (place % words.length)));
  },
  lengthen(parts, index, _place, word) {
    parts[index] = withWordCount([...at(parts, index), word]);
  },
  remove: (parts, index) => parts.splice(index, 1),
  copyFrom: (parts, index, place) => parts.splice(index, 0, [...at(parts, place)]),
  setAnyWord(parts, index, place, word) {
    const words = at(parts, index);
    words[place % words.length] = word;
  },
};

export function mutated(modules: Uint8Array[]): fc.Arbitrary<Uint8Array> {
  const edit = fc.tuple(fc.constantFrom(...Object.values(EDITS)), PLACES, PLACES, WORDS);
  const edits = fc.array(edit, { minLength: 1, maxLength: 24, size: "max" });
  return fc.tuple(fc.constantFrom(...modules), edits).map(([bytes, edits]) => {
    const parts = split(bytes);
    for (const [apply, index, place, word] of edits) {
      if (parts.length > 0) apply(parts, index % parts.length, place, word);
    }
    return new Uint8Array(Uint32Array.from(parts.flat()).buffer);
  });
}

export function cut(inputs: Uint8Array[]): fc.Arbitrary<Uint8Array> {
  return fc
    .tuple(fc.constantFrom(...inputs), PLACES)
    .map(([bytes, place]) => bytes.subarray(0, place % bytes.length));
}

const FRAGMENTS = fc.oneof(
  fc.constantFrom(
    ...'% " \\ ; = ! | , { } /* // 0x 0x1p 1e999 -0 %0 %4294967296 Op \n \r \0 é'.split(" "),
  ),
  fc.string({ unit: "binary", maxLength: 4 }),
);

/** Text in which a few short stretches are replaced. */
export function garbled(texts: string[]): fc.Arbitrary<string> {
  const edits = fc.array(fc.tuple(PLACES, fc.nat(8), FRAGMENTS), { maxLength: 3 });
  return fc.tuple(fc.constantFrom(...texts), edits).map(([original, edits]) =>
    edits.reduce((text, [place, length, fragment]) => {
      const start = place % text.length;
      return text.slice(0, start) + fragment + text.slice(start + length);
    }, original),
  );
}
