import assert from "node:assert/strict";
import { test } from "node:test";
import { capture } from "../../../tools/lib/process.ts";
import { needsPrograms } from "../../support/files.ts";
import { assemble, inspectPipeline } from "../../support/wasm.ts";
import { problems } from "./glsl.ts";
import { includeFlag } from "./samples.ts";

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");

interface Parts {
  readonly storageClass: string;
  readonly annotations: string;
  /** They define %T. */
  readonly types: string;
  readonly entryPoints?: number;
}

/** Entry points that load one variable, %v. */
function stage(model: string, { storageClass, annotations, types, entryPoints = 1 }: Parts) {
  return assemble(`OpCapability Shader
    OpMemoryModel Logical GLSL450
    ${lines(entryPoints, (index) => `OpEntryPoint ${model} %main "main${index}" %v`)}
    ${annotations}
    %void = OpTypeVoid
    %function = OpTypeFunction %void
    %float = OpTypeFloat 32
    %uint = OpTypeInt 32 0
    %most = OpConstant %uint 4294967295
    ${types}
    %pointer = OpTypePointer ${storageClass} %T
    %v = OpVariable %pointer ${storageClass}
    %main = OpFunction %void None %function
    %start = OpLabel
    %value = OpLoad %T %v
    OpReturn
    OpFunctionEnd`);
}

const DEPTH = 60;
const DOUBLING = `%s0 = OpTypeStruct %float %float
  ${lines(DEPTH, (at) => `%s${at + 1} = OpTypeStruct %s${at} %s${at}`)}
  %T = OpTypeStruct %s${DEPTH}`;

function linked(types: string, entryPoints = 1): Uint8Array[] {
  const parts = { annotations: "OpDecorate %v Location 0", types, entryPoints };
  return [
    stage("Vertex", { ...parts, storageClass: "Output" }),
    stage("Fragment", { ...parts, storageClass: "Input" }),
  ];
}

test("an interface of too many locations says so, and gives no false error", () => {
  for (const types of ["%T = OpTypeArray %float %most", DOUBLING])
    assert.deepEqual(problems(...linked(types)), ["warning pipeline-too-large"]);
});

test("a block whose structs double at each level says that it was not compared in full", () => {
  const offsets = (at: number) =>
    lines(2, (member) => `OpMemberDecorate %s${at} ${member} Offset 0`);
  const annotations = `OpMemberDecorate %T 0 Offset 0\n${lines(DEPTH + 1, offsets)}`;
  const parts = { storageClass: "PushConstant", annotations, types: DOUBLING };
  assert.deepEqual(problems(stage("Vertex", parts), stage("Fragment", parts)), [
    "warning pipeline-too-large",
  ]);
});

test("thousands of entry points are each matched", () => {
  const { stages, diagnostics } = inspectPipeline(linked("%T = OpTypeVector %float 4", 3000));
  assert.equal(stages.filter(({ inputs }) => inputs[0]?.match === "matched").length, 3000);
  assert.deepEqual(
    diagnostics.map(({ code }) => code),
    ["repeated-stage"],
  );
});

test("the code compiles whatever the names, sets and counts", needsPrograms("gcc"), () => {
  const samplers = (set: number) =>
    stage("Fragment", {
      storageClass: "UniformConstant",
      annotations: `OpName %v "*/ ??/\n#error \\\\"
        OpDecorate %v DescriptorSet ${set}
        OpDecorate %v Binding 4294967295`,
      types:
        "%sampler = OpTypeSampler %row = OpTypeArray %sampler %most %T = OpTypeArray %row %most",
    });
  const { code } = inspectPipeline([samplers(3), samplers(4294967295)]);
  assert.match(code, /Left out: .* at set 4294967295/);
  assert.match(code, /SET_COUNT = 4 /);
  capture("gcc", [includeFlag(), "-fsyntax-only", "-Wall", "-Werror", "-xc", "-"], { input: code });
});
