// Random arguments of the declared types: mostly plausible, sometimes extreme.
import fc from "fast-check";
import ts from "typescript";
import { checker } from "./signatures.ts";

/** Stands for an argument that is made from the input under test. */
export class Placeholder {
  constructor(readonly typeName: string) {}
}

const NUMBERS = fc.oneof(
  { weight: 4, arbitrary: fc.nat(3) },
  { weight: 4, arbitrary: fc.nat(400) },
  fc.constantFrom(0xffff, 0x7fff_ffff, 0x8000_0000, 0xffff_fffe, 0xffff_ffff),
);

const PLAUSIBLE_STRINGS = [
  "",
  "0",
  "1",
  "-1",
  "4294967295",
  "1e999",
  "nan",
  "main",
  "%1",
  "%main",
  "#3",
  "#2-9",
  "0x14",
  "Op",
  "OpLoad",
  "Capability",
  "é",
  "\0",
];
const STRINGS = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...PLAUSIBLE_STRINGS) },
  fc.string({ unit: "binary" }),
);

const DEVICE = {
  capabilities: { device: { extensions: { VK_KHR_spirv_1_4: 1 }, features: {}, properties: {} } },
  profiles: { VP_TEST_device: { "api-version": "1.1.0", capabilities: ["device"] } },
};
const OBJECTS = fc.oneof(
  { weight: 4, arbitrary: fc.constant(DEVICE) },
  fc.record({ capabilities: fc.jsonValue(), profiles: fc.jsonValue() }),
);

function ofType(type: ts.Type): fc.Arbitrary<unknown> {
  const is = (flags: ts.TypeFlags) => (type.flags & flags) !== 0;
  if (is(ts.TypeFlags.Boolean)) return fc.boolean();
  if (type.isUnion()) return fc.oneof(...type.types.map(ofType));
  if (type.isLiteral()) return fc.constant(type.value);
  if (is(ts.TypeFlags.BooleanLiteral)) return fc.constant(type === checker.getTrueType());
  if (is(ts.TypeFlags.Undefined)) return fc.constant(undefined);
  if (is(ts.TypeFlags.Null)) return fc.constant(null);
  if (is(ts.TypeFlags.Number)) return NUMBERS;
  if (is(ts.TypeFlags.String)) return STRINGS;
  if (is(ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.NonPrimitive)) return OBJECTS;
  return ofObjectType(type);
}

function ofObjectType(type: ts.Type): fc.Arbitrary<unknown> {
  const name = type.symbol?.name ?? "";
  if (type.isClass() || name === "Uint8Array" || name === "Blob") {
    return fc.constant(new Placeholder(name));
  }
  if (name === "Uint32Array") return fc.array(NUMBERS).map((values) => Uint32Array.from(values));
  const elements = () => checker.getTypeArguments(type as ts.TypeReference).map(ofType);
  if (checker.isTupleType(type)) return fc.tuple(...elements());
  if (checker.isArrayType(type)) return fc.array(fc.oneof(...elements()), { maxLength: 3 });
  const values = type.getStringIndexType();
  if (values) return fc.dictionary(fc.nat(3).map(String), ofType(values));
  const fields = type.getProperties().map((field) => [field.name, ofSymbol(field)]);
  return fc.record(Object.fromEntries(fields));
}

function ofSymbol(symbol: ts.Symbol): fc.Arbitrary<unknown> {
  return ofType(checker.getTypeOfSymbol(symbol));
}

export function argumentLists(parameters: ts.Symbol[]): fc.Arbitrary<unknown[]> {
  return fc.tuple(...parameters.map(ofSymbol));
}
