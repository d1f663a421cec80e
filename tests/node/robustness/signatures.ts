// Everything that the wasm exports, read from its generated declarations, so that a new function or
// method is tested as soon as it exists.
import assert from "node:assert/strict";
import { join } from "node:path";
import ts from "typescript";
import { ROOT } from "../../../tools/lib/paths.ts";

const DECLARATIONS = join(ROOT, "pkg/spirv_inspector.d.ts");

/** These manage the instance or an object's life, and read no input. */
const LIFE_CYCLE = ["default", "initSync", "restart", "__wbg_reset_state", "free"];

export interface Signature {
  kind: "function" | "constructor" | "method" | "getter";
  /** `inspect`, `Module` or `Module.report`. */
  name: string;
  parameters: ts.Symbol[];
}

const program = ts.createProgram([DECLARATIONS], {
  strict: true,
  target: ts.ScriptTarget.ESNext,
  types: [],
});
export const checker = program.getTypeChecker();

function members(exported: ts.Symbol): Signature[] {
  return checker
    .getDeclaredTypeOfSymbol(exported)
    .getProperties()
    .filter(({ name }) => !LIFE_CYCLE.includes(name) && !name.startsWith("__@"))
    .map((member) => {
      const [call] = checker.getTypeOfSymbol(member).getCallSignatures();
      const name = `${exported.name}.${member.name}`;
      return { kind: call ? "method" : "getter", name, parameters: call?.getParameters() ?? [] };
    });
}

function isPrivate({ declaration }: ts.Signature): boolean {
  const flags = declaration ? ts.getCombinedModifierFlags(declaration) : 0;
  return (flags & ts.ModifierFlags.Private) !== 0;
}

function signaturesOf(exported: ts.Symbol): Signature[] {
  const type = checker.getTypeOfSymbol(exported);
  const as = (kind: Signature["kind"]) => (signature: ts.Signature) => ({
    kind,
    name: exported.name,
    parameters: signature.getParameters(),
  });
  if (exported.flags & ts.SymbolFlags.Function) return type.getCallSignatures().map(as("function"));
  if (!(exported.flags & ts.SymbolFlags.Class)) return [];
  const constructors = type.getConstructSignatures().filter((it) => !isPrivate(it));
  return [...constructors.map(as("constructor")), ...members(exported)];
}

const file = program.getSourceFile(DECLARATIONS) ?? assert.fail("pkg/ is not built");

export const SIGNATURES = checker
  .getExportsOfModule(checker.getSymbolAtLocation(file) ?? assert.fail())
  .filter(({ name }) => !LIFE_CYCLE.includes(name))
  .flatMap(signaturesOf);
