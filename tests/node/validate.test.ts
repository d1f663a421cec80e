import assert from "node:assert/strict";
import { test } from "node:test";
import { assemble, Module, validate } from "../support/wasm.ts";

const COUNTS_LONG_BITS = assemble(`; Version: 1.0
  OpCapability Shader
  OpCapability Int64
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main"
  OpExecutionMode %main LocalSize 1 1 1
  %void = OpTypeVoid
  %action = OpTypeFunction %void
  %ulong = OpTypeInt 64 0
  %bits = OpUndef %ulong
  %main = OpFunction %void None %action
  %entry = OpLabel
  %count = OpBitCount %ulong %bits
  OpReturn
  OpFunctionEnd`);

test("without options, the environment is inferred", () => {
  assert.deepEqual(validate(COUNTS_LONG_BITS), {
    valid: true,
    environment: "vulkan1.0",
    inferredBecause: "it is a shader of this SPIR-V version",
    diagnostics: [],
    unchecked: [],
  });
});

test("options choose the environment and relax rules", () => {
  const strict = { environment: "vulkan1.2" };
  const result = validate(COUNTS_LONG_BITS, strict);
  assert.deepEqual(
    result.diagnostics.map(({ vuid, instruction, operand }) => [vuid, instruction, operand]),
    [["VUID-RuntimeSpirv-None-10824", 11, 2]],
  );
  assert.deepEqual(new Module(COUNTS_LONG_BITS).validate(strict), result);
  assert.ok(validate(COUNTS_LONG_BITS, { ...strict, allowVulkan32BitBitwise: true }).valid);
});

test("an unknown environment is refused, with the names that exist", () => {
  assert.throws(
    () => validate(COUNTS_LONG_BITS, { environment: "vulkan9" }),
    /vulkan9.*vulkan1\.4/,
  );
});
