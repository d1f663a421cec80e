/** The search box, given what spirv-val really prints. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixture, needsPrograms } from "../support/files.ts";
import { assemble, Module } from "../support/wasm.ts";

const tour = readFileSync(fixture("viewer/tour.spvasm"), "utf8");

/** A line of the tour, what breaks it, and the index of the instruction that spirv-val blames. */
const FAULTS = [
  ["OpStore %2 %45", "OpStore %2 %17", 65],
  ["%43 = OpIEqual %16 %41 %18", "%43 = OpIEqual %15 %41 %18", 57],
  ["%45 = OpLoad %13 %44", "%45 = OpLoad %13 %99", 64],
  ["OpBranchConditional %43 %33 %34", "OpBranchConditional %18 %33 %34", 59],
  ["OpMemberDecorate %20 0 Offset 0", "OpMemberDecorate %20 7 Offset 0", 19],
  ["%14 = OpTypeMatrix %13 4", "%14 = OpTypeMatrix %12 4", 32],
  ["OpExecutionMode %1 OriginUpperLeft", "OpExecutionMode %1 PixelCenterInteger", 2],
  ["%11 = OpTypeFunction %10", "%11 = OpTypeFunction %99", 29],
] as const;

for (const [line, broken, instruction] of FAULTS) {
  test(`the message about "${broken}" leads to its instruction`, needsPrograms("spirv-val"), () => {
    const input = assemble(tour.replace(line, broken));
    const { stdout, stderr } = spawnSync("spirv-val", ["-"], { input, encoding: "utf8" });
    const module = new Module(input);
    // A search box turns the line breaks of what is pasted into spaces.
    module.startSearch((stdout + stderr).replaceAll("\n", " "));
    const { best, count } = module.continueSearch();
    module.free();
    assert.deepEqual({ best, count }, { best: instruction, count: 1 }, stdout + stderr);
  });
}
