/** What programs can depend on, as lines of text, so that two builds can be compared. */
import { readFileSync } from "node:fs";
import ts from "typescript";
import { example, fixture } from "../../support/files.ts";
import type * as Package from "../../support/wasm.ts";

const LOADERS = ["default", "initSync"];

/** The public functions and classes of a declaration file, and every type that they lead to. */
export function declaredSurface(path: string): string[] {
  const program = ts.createProgram([path], { strict: true, lib: ["lib.es2023.d.ts"], types: [] });
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(path) as ts.SourceFile;
  const lines = new Set<string>();
  const seen = new Set<ts.Type>();

  const isPublic = ({ name, declarations = [] }: ts.Symbol) =>
    !name.startsWith("__") && !declarations.some((node) => ts.isInternalDeclaration(node, file));

  function visit(owner: string, type: ts.Type): void {
    if (type.isUnion() || checker.isTupleType(type) || checker.isArrayType(type)) {
      const parts = type.isUnion() ? type.types : checker.getTypeArguments(type as never);
      for (const part of parts) visit(type.isUnion() ? owner : `${owner}[]`, part);
      return;
    }
    const declaration = type.symbol?.declarations?.[0];
    if (declaration?.getSourceFile() !== file) {
      lines.add(`${owner}: ${checker.typeToString(type)}`);
      return;
    }
    const isNamed = ts.isInterfaceDeclaration(declaration);
    if (isNamed) lines.add(`${owner}: ${type.symbol.name}`);
    if (seen.has(type)) return;
    seen.add(type);
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      for (const [index, parameter] of signature.parameters.entries())
        visit(`${owner}(${index})`, checker.getTypeOfSymbol(parameter));
      const isClass = signature.declaration && ts.isConstructorDeclaration(signature.declaration);
      visit(isClass ? owner : `${owner}()`, signature.getReturnType());
    }
    for (const member of type.getProperties().filter(isPublic)) {
      const name = `${isNamed ? type.symbol.name : owner}.${member.name}`;
      if (member.name !== "prototype") visit(name, checker.getTypeOfSymbol(member));
    }
  }

  const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(file) as ts.Symbol);
  for (const symbol of exports.filter(isPublic)) {
    if (symbol.flags & ts.SymbolFlags.Value && !LOADERS.includes(symbol.name))
      visit(symbol.name, checker.getTypeOfSymbol(symbol));
  }
  return [...lines].sort();
}

function fieldsOf(path: string, value: unknown): string[] {
  if (value === null || value === undefined) return [];
  if (ArrayBuffer.isView(value) || value instanceof Blob)
    return [`${path}: ${value.constructor.name}`];
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(`${path}[]`, item));
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, field]) => fieldsOf(`${path}.${key}`, field));
}

/** The fields that really come back when the package's functions are called on the examples. */
export async function returnedSurface(api: typeof Package): Promise<string[]> {
  const read = (name: string) => readFileSync(example(`${name}.spv`));
  const [vertex, fragment, rays] = [read("mesh.vert"), read("mesh.frag"), read("path.rgen")];
  const inputs = [vertex, fragment, rays, read("histogram.comp"), read("saxpy")];
  const array = (name: string) => `const unsigned char ${name}[] = {${vertex.join(",")}};\n`;
  const roadmap = api.roadmapProfiles();
  const module = new api.Module(read("raymarch.frag"));
  const { instructionCount } = module.report();
  const inCode = instructionCount - 20;
  const blocks = new api.Module(vertex);
  const struct = blocks.report().pushConstants[0]?.block.typeId ?? 0;
  const results = {
    inspect: [...inputs, vertex.subarray(0, 1002)].map((input) => api.inspect(input)),
    assemble: api.assemble(readFileSync(fixture("viewer/tour.spvasm"), "utf8")),
    disassemble: api.disassemble(vertex, { rawIds: true }),
    lookup: api.lookup("Op", "OpImageSampleImplicitLod"),
    searchReference: api.searchReference("RayTracingKHR"),
    deviceProfiles: api.deviceProfiles(roadmap),
    checkDevice: inputs.map((input) => api.checkDevice(input, roadmap)),
    "Device.check": new api.Device(roadmap).check(rays),
    inspectPipeline: [api.inspectPipeline([vertex, fragment]), api.inspectPipeline(inputs)],
    diff: api.diff(vertex, fragment, { ignoreDebug: true }),
    splitArrays: api.splitArrays(Buffer.from(array("first") + array("second"))),
    readBlob: await api.readBlob(new Blob([vertex])),
    Module: {
      binary: module.binary(),
      deviceSetups: new api.Module(rays).deviceSetups(),
      disassemblyBlob: module.disassemblyBlob(),
      graph: module.graph("control", inCode, 50, []),
      hostStruct: blocks.hostStruct(struct, "c"),
      instructionsNeeding: module.instructionsNeeding("Shader"),
      listingText: module.listingText(0, 3),
      locate: module.locate("%main"),
      sourceFiles: module.sourceFiles(),
      sourceFrames: module.sourceFrames(inCode),
      sourceInstructions: module.sourceInstructions(0, 20),
      statistics: module.statistics(),
      tokens: module.tokens(inCode),
      uses: module.uses(1),
    },
  };
  const fields = Object.entries(results).flatMap(([name, value]) => fieldsOf(name, value));
  return [...new Set(fields)].sort();
}
