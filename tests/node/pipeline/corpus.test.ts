import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { capture } from "../../../tools/lib/process.ts";
import { needsPrograms, needsShared, scratchFolder } from "../../support/files.ts";
import { complaints, needsLayers, STAGE_BITS } from "./layers.ts";
import { corpusPipelines, includeFlag, numberedCode, type Sample, sample } from "./samples.ts";

/** The layers' id for a fault, with our codes for it. */
const VERDICTS = [
  [/InputNotProduced|InterfaceTypeMismatch/, /^(input-not-written|interface-.*-mismatch)$/],
  [/layout-00756/, /^descriptor-type-mismatch$/],
] as const;

function errorCodes({ pipeline }: Sample): string[] {
  return pipeline.diagnostics.filter((it) => it.severity === "error").map(({ code }) => code);
}

function isWholeGraphicsPipeline({ pipeline: { stages } }: Sample): boolean {
  const models = stages.map(({ executionModel }) => executionModel);
  return models.length > 1 && models[0] === "Vertex" && models.every((it) => it in STAGE_BITS);
}

/** Debian's layers are older than this extension. It is in one pipeline of the corpus. */
function crashesLayers({ pipeline }: Sample): boolean {
  return pipeline.requirements.extensions.includes("SPV_EXT_descriptor_heap");
}

function assertLayersAgree(samples: readonly Sample[]): void {
  const theirs = complaints(samples);
  assert.equal(theirs.length, samples.length);
  const disagreements = samples.flatMap((it, index) => {
    const [ids, codes] = [theirs[index] ?? [], errorCodes(it)];
    const agrees = VERDICTS.every(
      ([id, code]) => ids.some((it) => id.test(it)) === codes.some((it) => code.test(it)),
    );
    return agrees ? [] : `${it.name}: ${codes} against ${ids}`;
  });
  assert.deepEqual(disagreements, []);
}

describe("the pipelines of the corpus", needsShared, () => {
  const samples = corpusPipelines();
  const graphics = samples.filter((it) => isWholeGraphicsPipeline(it) && !crashesLayers(it));

  test("have errors only where the sample puts a stage of another name in between", () => {
    const failing = samples.filter((it) => errorCodes(it).length > 0);
    const expected = ["dxc", "glslang", "slang"].flatMap((producer) => [
      `${producer}/displacement/base`,
      `${producer}/viewportarray/scene`,
    ]);
    assert.deepEqual(
      failing.map(({ name }) => name),
      expected,
    );
    assert.deepEqual([...new Set(failing.flatMap(errorCodes))], ["input-not-written"]);
  });

  test("get the validation layers' verdict, with our layout and vertex input", needsLayers, (t) => {
    t.diagnostic(`${graphics.length} pipelines`);
    assertLayersAgree(graphics);
  });

  test("get it too with the fragment stage of another sample", needsLayers, (t) => {
    const pathOf = (it: Sample | undefined, at: number) =>
      it?.paths[it.pipeline.stages.at(at)?.module ?? 0] ?? "";
    const pairs = graphics.filter(({ paths }) => paths.length === 2);
    const crossed = pairs.map((one, index) => {
      const other = pairs[(index + 7) % pairs.length];
      return sample(`${one.name} with ${other?.name}`, [pathOf(one, 0), pathOf(other, -1)]);
    });
    const failing = crossed.filter((it) => errorCodes(it).length > 0);
    t.diagnostic(`${crossed.length} pipelines, ${failing.length} with errors`);
    assert.ok(failing.length > crossed.length / 4);
    assertLayersAgree(crossed);
  });

  test("give code that compiles as C and as C++", needsPrograms("gcc", "g++"), (t) => {
    t.diagnostic(`${samples.length} pipelines`);
    const code = samples.map(({ pipeline }, index) => numberedCode(pipeline, index)).join("");
    const cwd = scratchFolder({ "layouts.c": code });
    const flags = [
      includeFlag(),
      "-fsyntax-only",
      "-Wall",
      "-Wextra",
      "-Werror",
      "-pedantic",
      "layouts.c",
    ];
    capture("gcc", ["-std=c99", ...flags], { cwd });
    capture("g++", ["-std=c++11", ...flags], { cwd });
  });
});
