// Reads Khronos' SPIR-V grammar files into one shape: kinds, each with its entries.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { XMLParser } from "fast-xml-parser";

export interface OperandSource {
  kind: string;
  name?: string;
  quantifier?: "?" | "*";
}

/** An opcode, an extended instruction or an enumerant. */
export interface EntrySource {
  name: string;
  value: number;
  aliases: string[];
  operands: OperandSource[];
  capabilities: string[];
  extensions: string[];
  version: string;
  lastVersion: string | undefined;
  printingClass: string | undefined;
}

export interface KindSource {
  /** A kind that is local to an extended instruction set is named `<set>/<kind>`. */
  name: string;
  category: string;
  /** The name of the Rust type that holds the entries as constants. */
  rustName: string | undefined;
  entries: EntrySource[];
}

interface EntryJson {
  opname?: string;
  enumerant?: string;
  opcode?: number;
  value?: number | string;
  aliases?: string[];
  operands?: OperandSource[];
  parameters?: OperandSource[];
  capability?: string;
  capabilities?: string[];
  extensions?: string[];
  version?: string;
  lastVersion?: string;
  class?: string;
  provisional?: boolean;
}

interface GrammarJson {
  instructions: EntryJson[];
  operand_kinds?: { kind: string; category: string; enumerants?: EntryJson[] }[];
}

/** The grammar files do not hold the names by which modules import them. */
const SETS: Record<string, { name: string; rustName: string } | "superseded"> = {
  "glsl.std.450": { name: "GLSL.std.450", rustName: "GlslStd450" },
  "opencl.std.100": { name: "OpenCL.std", rustName: "OpenClStd" },
  debuginfo: { name: "DebugInfo", rustName: "DebugInfo" },
  "opencl.debuginfo.100": { name: "OpenCL.DebugInfo.100", rustName: "OpenClDebugInfo" },
  "nonsemantic.shader.debuginfo": {
    name: "NonSemantic.Shader.DebugInfo",
    rustName: "ShaderDebugInfo",
  },
  "nonsemantic.shader.debuginfo.100": "superseded",
  "nonsemantic.clspvreflection": {
    name: "NonSemantic.ClspvReflection",
    rustName: "ClspvReflection",
  },
  "nonsemantic.vkspreflection": { name: "NonSemantic.VkspReflection", rustName: "VkspReflection" },
  "nonsemantic.debugprintf": { name: "NonSemantic.DebugPrintf", rustName: "DebugPrintf" },
  "nonsemantic.debugbreak": { name: "NonSemantic.DebugBreak", rustName: "DebugBreak" },
  "spv-amd-gcn-shader": { name: "SPV_AMD_gcn_shader", rustName: "AmdGcnShader" },
  "spv-amd-shader-ballot": { name: "SPV_AMD_shader_ballot", rustName: "AmdShaderBallot" },
  "spv-amd-shader-explicit-vertex-parameter": {
    name: "SPV_AMD_shader_explicit_vertex_parameter",
    rustName: "AmdExplicitVertexParameter",
  },
  "spv-amd-shader-trinary-minmax": {
    name: "SPV_AMD_shader_trinary_minmax",
    rustName: "AmdTrinaryMinMax",
  },
  "tosa.001000.1": { name: "TOSA.001000.1", rustName: "Tosa" },
  "arm.motion-engine.100": { name: "Arm.MotionEngine.100", rustName: "ArmMotionEngine" },
};

/** Names of the provisional ray-tracing extension, which left the grammar and live on in old text. */
const RETIRED_ALIASES: Record<string, string[]> = {
  HitTNV: ["HitTKHR"],
  RayTraversalPrimitiveCullingKHR: ["RayTraversalPrimitiveCullingProvisionalKHR"],
  OpTypeRayQueryKHR: ["OpTypeRayQueryProvisionalKHR"],
};

function readEntry(json: EntryJson, qualify: (kind: string) => string): EntrySource {
  const { opname, enumerant, opcode, value, aliases, operands, parameters, ...availability } = json;
  const { capability, capabilities, extensions, version, lastVersion, ...rest } = availability;
  const { class: printingClass, provisional: _provisional, ...unknown } = rest;
  const name = opname ?? enumerant;
  if (name === undefined || Object.keys(unknown).length > 0) {
    throw new Error(
      `The grammar has fields that the generator does not know: ${JSON.stringify(json)}`,
    );
  }
  return {
    name,
    value: Number(opcode ?? value),
    aliases: [...(aliases ?? []), ...(RETIRED_ALIASES[name] ?? [])],
    operands: (operands ?? parameters ?? []).map((operand) => ({
      ...operand,
      kind: qualify(operand.kind),
    })),
    capabilities: capabilities ?? (capability ? [capability] : []),
    extensions: extensions ?? [],
    version: version ?? "1.0",
    lastVersion,
    printingClass,
  };
}

function readGrammar(path: string, set?: { name: string; rustName: string }): KindSource[] {
  const json: GrammarJson = JSON.parse(readFileSync(path, "utf8"));
  const kinds = json.operand_kinds ?? [];
  const qualify = (kind: string): string =>
    set && kinds.some((local) => local.kind === kind) ? `${set.name}/${kind}` : kind;
  const entries = (list: EntryJson[] = []): EntrySource[] =>
    list.map((entry) => readEntry(entry, qualify)).sort((a, b) => a.value - b.value);
  return [
    {
      ...(set ?? { name: "Op", rustName: "Op" }),
      category: "InstructionSet",
      entries: entries(json.instructions),
    },
    ...kinds.map(({ kind, category, enumerants }) => ({
      name: qualify(kind),
      category,
      rustName: set ? undefined : kind,
      entries: entries(enumerants),
    })),
  ];
}

/** The core kinds, opcodes first, and then those of every extended instruction set. */
export function readKinds(prefix: string): KindSource[] {
  const folder = join(prefix, "include/spirv/unified1");
  const kinds = readGrammar(join(folder, "spirv.core.grammar.json"));
  for (const file of readdirSync(folder).sort()) {
    const key = /^extinst\.(.*)\.grammar\.json$/.exec(file)?.[1];
    if (key === undefined) continue;
    const set = SETS[key];
    if (set === undefined)
      throw new Error(`${file} is a new instruction set: add its import name to SETS.`);
    if (set !== "superseded") kinds.push(...readGrammar(join(folder, file), set));
  }
  return kinds;
}

/** The registered generators' names, by the high half of a module's generator word. */
export function readGenerators(prefix: string): string[] {
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" });
  const lists: { type: string; id: { value: string; vendor: string; tool?: string }[] }[] =
    parser.parse(readFileSync(join(prefix, "include/spirv/spir-v.xml"))).registry.ids;
  return (lists.find((list) => list.type === "vendor")?.id ?? []).map(
    ({ value, vendor, tool }, index) => {
      if (Number(value) !== index)
        throw new Error(`Generator ids are no longer consecutive at ${value}.`);
      return tool ? `${vendor} ${tool}` : vendor;
    },
  );
}
