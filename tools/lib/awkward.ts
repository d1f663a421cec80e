// Modules whose shape punishes a reader that is quadratic, recursive or trusting. They are written
// as assembly, and each grows linearly with `count`.

const HEADER_BOUND_OFFSET = 12;

/** An instruction holds at most 65,535 words. */
const MAX_OPERANDS = 60_000;

/** Just inside the limit on nesting. */
export const ALLOWED_DEPTH = 1020;

interface Sections {
  entryPoints?: string;
  debug?: string;
  annotations?: string;
  declarations?: string;
  body?: string;
  functions?: string;
}

export function repeat(count: number, text: (index: number) => string, separator = "\n"): string {
  return Array.from({ length: count }, (_, index) => text(index)).join(separator);
}

function entryPoint(name: string): string {
  return `OpEntryPoint GLCompute %${name} "${name}"`;
}

function voidFunction(name: string, body: string): string {
  return `%${name} = OpFunction %void None %procedure
    %${name}_start = OpLabel
    ${body}
    OpReturn
    OpFunctionEnd`;
}

export function computeShader(sections: Sections): string {
  return `OpCapability Shader
    OpMemoryModel Logical GLSL450
    ${entryPoint("main")}
    ${sections.entryPoints ?? ""}
    OpExecutionMode %main LocalSize 1 1 1
    ${sections.debug ?? ""}
    ${sections.annotations ?? ""}
    %void = OpTypeVoid
    %procedure = OpTypeFunction %void
    %bool = OpTypeBool
    %true = OpConstantTrue %bool
    %uint = OpTypeInt 32 0
    %one = OpConstant %uint 1
    ${sections.declarations ?? ""}
    ${voidFunction("main", sections.body ?? "")}
    ${sections.functions ?? ""}`;
}

/** A shader that reads a uniform buffer, whose only member is of the type `%content`. */
function bufferShader(sections: Sections): string {
  return computeShader({
    body: "%loaded = OpLoad %block %buffer",
    ...sections,
    annotations: `${sections.annotations ?? ""}
      OpDecorate %block Block
      OpMemberDecorate %block 0 Offset 0
      OpDecorate %buffer DescriptorSet 0
      OpDecorate %buffer Binding 0`,
    declarations: `${sections.declarations}
      %block = OpTypeStruct %content
      %pointer = OpTypePointer Uniform %block
      %buffer = OpVariable %pointer Uniform`,
  });
}

const constants = (count: number) => repeat(count, (i) => `%c${i} = OpConstant %uint ${i + 1}`);

function sameName(count: number): string {
  return computeShader({
    debug: repeat(count, (i) => `OpName %c${i} "x"`),
    declarations: constants(count),
  });
}

function manyTypes(count: number): string {
  const arrays = repeat(count, (i) => `%t${i} = OpTypeArray %uint %c${i}`);
  return computeShader({ declarations: `${constants(count)}\n${arrays}` });
}

function manyDescriptors(count: number): string {
  const bind = (i: number) => `OpDecorate %v${i} DescriptorSet 0\nOpDecorate %v${i} Binding ${i}`;
  return computeShader({
    annotations: repeat(count / 2, bind),
    declarations: `%sampler = OpTypeSampler
      %pointer = OpTypePointer UniformConstant %sampler
      ${repeat(count / 2, (i) => `%v${i} = OpVariable %pointer UniformConstant`)}`,
    body: repeat(count / 2, (i) => `%l${i} = OpLoad %sampler %v${i}`),
  });
}

function decorationsOnOneId(count: number): string {
  return bufferShader({
    annotations: repeat(count, (i) => `OpDecorateString %buffer UserSemantic "s${i}"`),
    declarations: "%content = OpTypeFloat 32",
  });
}

/** Resolved in full, the group would be count x count decorations. */
export function wideDecorationGroup(count: number): string {
  return computeShader({
    annotations: `${repeat(count / 2, (i) => `OpDecorate %group Alignment ${i}`)}
      %group = OpDecorationGroup
      ${repeat(count / 2, (i) => `OpGroupDecorate %group %c${i}`)}`,
    declarations: constants(count / 2),
  });
}

function sharedCallChain(count: number): string {
  const depth = Math.ceil(count / 20);
  const call = (from: string, to: number) =>
    voidFunction(from, `%${from}_call = OpFunctionCall %void %f${to}`);
  return bufferShader({
    entryPoints: repeat(depth, (i) => entryPoint(`e${i}`)),
    declarations: "%content = OpTypeFloat 32",
    functions: `${repeat(depth, (i) => call(`e${i}`, 0))}
      ${repeat(depth, (i) => call(`f${i}`, i + 1))}
      ${voidFunction(`f${depth}`, "%leaf = OpLoad %block %buffer")}`,
  });
}

/** Stays under the nesting limit at 100,000, where the expanded type has 2^1000 members. */
function doublingStructs(count: number): string {
  const depth = Math.max(count / 100, 64);
  const offsets = (i: number) =>
    repeat(2, (member) => `OpMemberDecorate %s${i + 1} ${member} Offset ${member * 16}`);
  return bufferShader({
    annotations: repeat(depth, offsets),
    declarations: `%s0 = OpTypeFloat 32
      ${repeat(depth, (i) => `%s${i + 1} = OpTypeStruct %s${i} %s${i}`)}
      %content = OpTypeArray %s${depth} %one`,
  });
}

export function nestedArrays(depth: number): string {
  return bufferShader({
    declarations: `%a0 = OpTypeFloat 32
      ${repeat(depth, (i) => `%a${i + 1} = OpTypeArray %a${i} %one`)}
      %content = OpTypeArray %a${depth} %one`,
  });
}

/** A constant in the depths of arrays and structs, which is stored, copied and taken apart. */
function nestedConstants(depth: number): string {
  const level = (i: number) =>
    `%t${i + 1} = ${i % 2 ? `OpTypeStruct %t${i}` : `OpTypeArray %t${i} %one`}
     %c${i + 1} = OpSpecConstantComposite %t${i + 1} %c${i}`;
  const used = Math.min(depth, ALLOWED_DEPTH);
  const path = repeat(used, () => "0", " ");
  return computeShader({
    annotations: "OpDecorate %c0 SpecId 0",
    declarations: `%t0 = OpTypeFloat 32
      %c0 = OpSpecConstant %t0 1
      ${repeat(depth, level)}
      %changed = OpSpecConstantOp %t${used} CompositeInsert %c0 %c${used} ${path}
      %pointer = OpTypePointer Private %t${used}
      %variable = OpVariable %pointer Private %c${used}`,
    body: `OpStore %variable %changed
      %loaded = OpLoad %t${used} %variable
      %leaf = OpCompositeExtract %t0 %loaded ${path}`,
  });
}

function chainedConstants(depth: number): string {
  return bufferShader({
    annotations: "OpDecorate %k0 SpecId 0",
    declarations: `%k0 = OpSpecConstant %uint 1
      ${repeat(depth, (i) => `%k${i + 1} = OpSpecConstantOp %uint IAdd %k${i} %k${i}`)}
      %content = OpTypeArray %uint %k${depth}`,
  });
}

/** A struct that contains itself, an array of itself, and a function that calls itself. */
function cycles(count: number): string {
  return bufferShader({
    declarations: `${repeat(count, (i) => `%s${i} = OpTypeStruct %s${(i + 1) % count}`)}
      %array = OpTypeArray %array %one
      %content = OpTypeStruct %s0 %array %content`,
    body: "%again = OpFunctionCall %void %main\n%loaded = OpLoad %block %buffer",
  });
}

function nestedSelections(count: number): string {
  const depth = Math.ceil(count / 5);
  const open = (i: number) =>
    `OpSelectionMerge %m${i} None\nOpBranchConditional %true %b${i} %m${i}\n%b${i} = OpLabel`;
  const close = (i: number) => `OpBranch %m${depth - 1 - i}\n%m${depth - 1 - i} = OpLabel`;
  return computeShader({ body: `${repeat(depth, open)}\n${repeat(depth, close)}` });
}

function wideSwitch(count: number): string {
  const cases = Math.min(Math.ceil(count / 4), MAX_OPERANDS / 2);
  return computeShader({
    body: `OpSelectionMerge %merge None
      OpSwitch %one %merge ${repeat(cases, (i) => `${i} %b${i}`, " ")}
      ${repeat(cases, (i) => `%b${i} = OpLabel\nOpBranch %merge`)}
      %merge = OpLabel`,
  });
}

const SOURCES: Record<string, (count: number) => string> = {
  "ids with one name": sameName,
  types: manyTypes,
  descriptors: manyDescriptors,
  "decorations on one id": decorationsOnOneId,
  "a wide decoration group": wideDecorationGroup,
  "entry points on a deep call chain": sharedCallChain,
  "structs that double": doublingStructs,
  "nested arrays": nestedArrays,
  "nested constants": nestedConstants,
  "chained constants": chainedConstants,
  "cyclic types and calls": cycles,
  "nested selections": nestedSelections,
  "a wide switch": wideSwitch,
};

type Assemble = (text: string) => Uint8Array;

export function hugeBound(assemble: Assemble): Uint8Array {
  const source = computeShader({ declarations: "%4000000000 = OpTypeSampler" });
  const bytes = Buffer.from(assemble(source));
  bytes.writeUInt32LE(0xffff_ffff, HEADER_BOUND_OFFSET);
  return bytes;
}

/** Every awkward module at one scale, by the name of its shape. */
export function awkwardModules(assemble: Assemble, count: number): Map<string, Uint8Array> {
  const modules = new Map<string, Uint8Array>();
  for (const [name, source] of Object.entries(SOURCES)) modules.set(name, assemble(source(count)));
  return modules.set("a huge id bound", hugeBound(assemble));
}
