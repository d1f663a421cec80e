import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { capture } from "../../../tools/lib/process.ts";
import { needsPrograms, scratchFolder } from "../../support/files.ts";
import { exampleBytes } from "../../support/page.ts";
import { inspectPipeline } from "../../support/wasm.ts";
import { compile, problems } from "./glsl.ts";

const bindings = (...modules: Uint8Array[]) =>
  inspectPipeline(modules).descriptors.map(
    ({ set, binding, descriptorType, count, stageFlags }) =>
      `${set}.${binding} ${descriptorType} x${count} ${stageFlags.join("|")}`,
  );

test("the graphics example has one layout for both stages", () => {
  const modules = ["mesh.frag.spv", "mesh.vert.spv"].map(exampleBytes);
  const pipeline = inspectPipeline(modules);
  assert.deepEqual(JSON.parse(JSON.stringify(pipeline)), pipeline);
  assert.deepEqual(pipeline.diagnostics, []);
  assert.deepEqual(bindings(...modules), [
    "0.0 UNIFORM_BUFFER x1 VERTEX|FRAGMENT",
    "0.1 STORAGE_BUFFER x1 VERTEX",
    "1.0 STORAGE_BUFFER x1 FRAGMENT",
    "1.1 SAMPLER x1 FRAGMENT",
    "1.2 SAMPLED_IMAGE xnull FRAGMENT",
  ]);
  assert.deepEqual(
    pipeline.vertexAttributes.map(({ format }) => format),
    [
      "R32G32B32_SFLOAT",
      "R32G32B32_SFLOAT",
      "R32G32B32A32_SFLOAT",
      "R32G32_SFLOAT",
      "R32G32B32A32_UINT",
      "R32G32B32A32_SFLOAT",
    ],
  );
  assert.deepEqual(
    pipeline.pushConstantRanges.map(({ offset, size, stageFlags }) => [offset, size, stageFlags]),
    [[0, 72, ["VERTEX", "FRAGMENT"]]],
  );
  assert.deepEqual(pipeline.requirements.capabilities, ["Shader", "RuntimeDescriptorArray"]);
});

test("ray-tracing stages share one layout", () => {
  assert.deepEqual(
    bindings(...["path.rmiss.spv", "path.rgen.spv", "path.rchit.spv"].map(exampleBytes)),
    [
      "0.0 ACCELERATION_STRUCTURE_KHR x1 RAYGEN_KHR",
      "0.1 STORAGE_IMAGE x1 RAYGEN_KHR",
      "0.2 UNIFORM_BUFFER x1 RAYGEN_KHR|MISS_KHR",
      "0.3 COMBINED_IMAGE_SAMPLER x1 CLOSEST_HIT_KHR",
    ],
  );
});

test("an input that is not SPIR-V is named, and a damaged one is flagged", () => {
  const vertex = exampleBytes("mesh.vert.spv");
  assert.throws(() => inspectPipeline([vertex, new Uint8Array()]), /Input 1: .*empty/);
  assert.throws(
    () => inspectPipeline([vertex], { entryPoints: [[1]] }),
    /Input 0 has no entry point 1/,
  );
  assert.deepEqual(problems(vertex.subarray(0, -6), exampleBytes("mesh.frag.spv")), [
    "warning damaged-module",
  ]);
  assert.deepEqual(problems(), []);
});

describe("resources that stages share", needsPrograms("glslang", "spirv-link"), () => {
  const vertex = (declaration: string, value: string) =>
    compile("vert", declaration, `gl_Position = vec4(${value});`);
  const fragment = (declaration: string, value: string) =>
    compile("frag", declaration, `color = vec4(${value});`);
  const uniform = (members: string) => `layout(binding = 0) uniform U { ${members} };`;
  const pushed = (members: string) => `layout(push_constant) uniform P { ${members} };`;
  const texture = (type: string, name = "t") => `layout(binding = 0) uniform ${type} ${name};`;

  for (const [what, [ours, ourValue], [theirs, theirValue], expected] of [
    [
      "a block that is the start of the other",
      [uniform("mat4 m;"), "m[0]"],
      [uniform("mat4 m; vec4 v;"), "v"],
      [],
    ],
    ["a block with other names", [uniform("vec4 a;"), "a"], [uniform("vec4 b;"), "b"], []],
    [
      "a block wrapped in a struct",
      [uniform("vec4 v;"), "v"],
      [`struct S { vec4 v; }; ${uniform("S s;")}`, "s.v"],
      [],
    ],
    [
      "float against int",
      [uniform("vec4 v;"), "v"],
      [uniform("ivec4 v;"), "v"],
      ["error block-layout-mismatch"],
    ],
    [
      "a member that moved",
      [uniform("vec4 a; vec4 v;"), "v"],
      [uniform("vec4 v;"), "v"],
      ["error block-layout-mismatch"],
    ],
    [
      "row against column order",
      [uniform("mat4 m;"), "m[0]"],
      [uniform("layout(row_major) mat4 m;"), "m[0]"],
      ["error block-layout-mismatch"],
    ],
    [
      "a member that one stage leaves unused",
      [uniform("vec4 a; int b;"), "a"],
      [uniform("vec4 a; float b;"), "b"],
      ["warning block-layout-mismatch"],
    ],
    [
      "floats that are grouped differently",
      [uniform("vec4 v;"), "v"],
      [uniform("vec3 v; float w;"), "v, w"],
      ["warning block-layout-mismatch"],
    ],
    [
      "push constants that overlap",
      [pushed("mat4 m;"), "m[0]"],
      [pushed("uint id;"), "id"],
      ["error block-layout-mismatch"],
    ],
    [
      "push constants side by side",
      [pushed("mat4 m;"), "m[0]"],
      [pushed("layout(offset = 64) uint id;"), "id"],
      [],
    ],
    [
      "a buffer against an image",
      [uniform("vec4 v;"), "v"],
      [texture("sampler2D"), "texture(t, vec2(0))"],
      ["error descriptor-type-mismatch"],
    ],
    [
      "a buffer against an image that is not used",
      [uniform("vec4 v;"), "v"],
      [texture("sampler2D"), "1"],
      [],
    ],
    [
      "a flat image against a cube",
      [texture("sampler2D"), "texture(t, vec2(0))"],
      [texture("samplerCube"), "texture(t, vec3(0))"],
      ["error image-type-mismatch"],
    ],
  ] as [string, [string, string], [string, string], string[]][]) {
    test(what, () =>
      assert.deepEqual(problems(vertex(ours, ourValue), fragment(theirs, theirValue)), expected),
    );
  }

  test("an image and a sampler at one binding make a combined one, as large as the largest array", () => {
    const modules = [
      vertex(texture("sampler2D", "t[4]"), "texture(t[0], vec2(0))"),
      fragment(texture("texture2D") + texture("sampler", "s"), "texture(sampler2D(t, s), vec2(0))"),
    ];
    assert.deepEqual(bindings(...modules), ["0.0 COMBINED_IMAGE_SAMPLER x4 VERTEX|FRAGMENT"]);
    assert.deepEqual(problems(...modules), []);
  });

  test("a member of a nested struct counts as used only if it is reached", () => {
    const nested = (second: string) => `struct S { vec4 a; ${second} b; }; ${uniform("S s;")}`;
    const ours = (value: string) => vertex(nested("int"), value);
    const theirs = fragment(nested("float"), "s.b");
    assert.deepEqual(problems(ours("s.a"), theirs), ["warning block-layout-mismatch"]);
    assert.deepEqual(problems(ours("s.b"), theirs), ["error block-layout-mismatch"]);
  });

  test("aliases within a stage, raw words and unbounded arrays may be read in any way", () => {
    const buffer = (name: string, type: string) =>
      `layout(binding = 0) readonly buffer B${name} { ${type} ${name}[]; };`;
    const floats = vertex(buffer("f", "vec4"), "f[0]");
    assert.deepEqual(problems(floats, fragment(buffer("i", "ivec4"), "i[0]")), [
      "error block-layout-mismatch",
    ]);
    assert.deepEqual(problems(floats, fragment(buffer("u", "uint"), "u[0]")), []);
    assert.deepEqual(
      problems(floats, fragment(buffer("i", "ivec4") + buffer("f", "vec4"), "i[0] + f[0]")),
      [],
    );
    const sampled = (type: string, place: string) =>
      [texture(type, "t[]"), `texture(t[int(${place}.x)], ${place})`] as const;
    const [flat, cube] = [
      sampled("sampler2D", "gl_Position.xy"),
      sampled("samplerCube", "color.xyz"),
    ];
    assert.deepEqual(problems(vertex(...flat), fragment(...cube)), []);
  });

  test("arrays of two lengths take the larger, and unused bindings are listed apart", () => {
    const sampled = (length: number) =>
      [texture("sampler2D", `t[${length}]`), "texture(t[0], vec2(0))"] as const;
    const modules = [vertex(...sampled(2)), fragment(...sampled(4))];
    assert.deepEqual(bindings(...modules), ["0.0 COMBINED_IMAGE_SAMPLER x4 VERTEX|FRAGMENT"]);
    assert.deepEqual(problems(...modules), ["warning descriptor-count-mismatch"]);
    const { descriptors, unusedDescriptors } = inspectPipeline([
      fragment(texture("sampler2D"), "1"),
    ]);
    assert.deepEqual([descriptors, unusedDescriptors.map(({ name }) => name)], [[], ["t"]]);
  });

  test("a compute stage is a pipeline of its own, so it contradicts no graphics stage", () => {
    const compute = compile("comp", "layout(binding = 0) buffer B { int n; };", "n++;");
    assert.deepEqual(problems(vertex(uniform("vec4 v;"), "v"), compute), [
      "warning separate-pipelines",
    ]);
  });

  test("each stage is in one push-constant range", () => {
    const miss = (offset: number) =>
      compile("rmiss", pushed(`layout(offset = ${offset}) float f;`), "float copy = f;");
    const { pushConstantRanges } = inspectPipeline([miss(8), miss(32)]);
    assert.deepEqual(
      pushConstantRanges.map(({ offset, size, stageFlags }) => [offset, size, stageFlags]),
      [[8, 28, ["MISS_KHR"]]],
    );
  });

  test("attributes are merged by location, and one of doubles may take two", () => {
    const declarations = ["vec2 a", "mat2 m", "dvec3 d"].map(
      (input, index) => `layout(location = ${[0, 1, 3][index]}) in ${input};`,
    );
    const module = vertex(
      `${declarations.join("")} layout(location = 0, component = 2) in float z;`,
      "a, z, m[0][0] + d.x",
    );
    assert.deepEqual(
      inspectPipeline([module]).vertexAttributes.map(
        ({ location, format, size }) => `${location} ${format} ${size}`,
      ),
      ["0 R32G32B32_SFLOAT 12", "1 R32G32_SFLOAT 8", "2 R32G32_SFLOAT 8", "3 R64G64B64_SFLOAT 24"],
    );
  });

  test("the entry points of one module are matched, and can be chosen", () => {
    const cwd = scratchFolder({
      "a.spv": vertex(uniform("vec4 v;"), "v"),
      "b.spv": fragment(uniform("ivec4 v;"), "v"),
    });
    capture("spirv-link", ["--target-env", "vulkan1.2", "a.spv", "b.spv", "-o", "both.spv"], {
      cwd,
    });
    const both = readFileSync(join(cwd, "both.spv"));
    assert.deepEqual(problems(both), ["error block-layout-mismatch"]);
    const { diagnostics, descriptors } = inspectPipeline([both], { entryPoints: [[1]] });
    assert.deepEqual([diagnostics, descriptors[0]?.stageFlags], [[], ["FRAGMENT"]]);
  });
});
