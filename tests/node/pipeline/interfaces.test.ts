import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { needsPrograms } from "../../support/files.ts";
import { assemble, disassemble, inspectPipeline } from "../../support/wasm.ts";
import { compile, problems } from "./glsl.ts";

const at = (location: number, component?: number) =>
  `layout(location = ${location}${component === undefined ? "" : `, component = ${component}`})`;
const writes = (type: string, layout = at(0)) =>
  compile("vert", `${layout} out ${type} sent;`, `sent = ${type}(1);`);
const reads = (type: string, layout = at(0)) =>
  compile("frag", `${layout} flat in ${type} taken;`, `${type} copy = taken;`);

describe("stage interfaces", needsPrograms("glslang"), () => {
  const WRONG_TYPE = "error interface-type-mismatch";
  const WRONG_COMPONENTS = "error interface-component-mismatch";
  const REGROUPED = "warning interface-component-mismatch";
  for (const [output, input, ...expected] of [
    ["vec3", "vec3"],
    ["dvec4", "dvec4"],
    ["mat3", "mat3"],
    ["vec4", "vec3", "warning output-wider-than-input"],
    ["vec2", "vec4", WRONG_COMPONENTS],
    ["float", "vec2", WRONG_COMPONENTS],
    ["dvec3", "dvec4", WRONG_COMPONENTS],
    ["vec2", "ivec2", WRONG_TYPE],
    ["vec2", "double", WRONG_TYPE],
    ["int", "uint", WRONG_TYPE],
    ["vec4", "float", REGROUPED],
    ["mat3x4", "mat4", WRONG_TYPE],
    ["mat4", "vec4", WRONG_TYPE],
  ] as const) {
    test(`${output} to ${input}`, () =>
      assert.deepEqual(problems(writes(output), reads(input)), expected));
  }

  test("an output may go unread, but even an unread input needs an output", () => {
    assert.deepEqual(problems(writes("vec3"), compile("frag", "")), []);
    const unread = compile("frag", `${at(1)} in vec3 taken;`);
    for (const fragment of [reads("vec3", at(1)), unread])
      assert.deepEqual(problems(writes("vec3"), fragment), ["error input-not-written"]);
  });

  test("an output that is never stored matters only if it is read", () => {
    const vertex = compile("vert", `${at(0)} out vec2 sent;`);
    assert.deepEqual(problems(vertex, reads("vec2")), ["warning output-never-stored"]);
    assert.deepEqual(problems(vertex, compile("frag", `${at(0)} in vec2 taken;`)), []);
  });

  test("variables that share a location match by component", () => {
    const vertex = compile(
      "vert",
      `${at(0)} out float a; ${at(0, 2)} out vec2 b;`,
      "b = vec2(a = 1);",
    );
    assert.deepEqual(problems(vertex, reads("vec2", at(0, 2))), []);
    assert.deepEqual(problems(vertex, reads("float")), []);
    assert.deepEqual(problems(vertex, reads("float", at(0, 1))), [WRONG_COMPONENTS]);
    assert.deepEqual(problems(vertex, reads("float", at(0, 3))), [REGROUPED]);
  });

  test("arrays match by length, unless the host sets that", () => {
    const specialized = "layout(constant_id = 0) const int n = 2;";
    const vertex = compile("vert", `${at(0)} out float a[3]; ${at(3)} out int b;`, "a[0] = b = 1;");
    const fragment = (length: string) =>
      compile("frag", `${specialized} ${at(0)} in float a[${length}];`, "color.x = a[0];");
    assert.deepEqual(problems(vertex, fragment("3")), []);
    assert.deepEqual(problems(vertex, reads("int", at(3))), []);
    assert.deepEqual(problems(vertex, fragment("4")), [WRONG_TYPE]);
    assert.deepEqual(problems(vertex, fragment("n")), ["warning interface-type-mismatch"]);
  });

  test("a per-vertex fragment input is an array of the output", () => {
    const input = `#extension GL_EXT_fragment_shader_barycentric : require\n${at(0)} pervertexEXT in vec4 v[];`;
    assert.deepEqual(problems(writes("vec4"), compile("frag", input, "color = v[2];")), []);
  });

  test("a problem is a sentence that names and leads to both sides, in any order of inputs", () => {
    const { stages, diagnostics } = inspectPipeline([reads("ivec2"), writes("vec2")]);
    assert.deepEqual(
      stages.map(({ executionModel }) => executionModel),
      ["Vertex", "Fragment"],
    );
    assert.equal(
      diagnostics[0]?.message,
      "At location 0, the vertex stage gives `sent` (vec2) and the fragment stage takes `taken` (ivec2): their components are of different types.",
    );
    assert.deepEqual(
      diagnostics[0]?.places.map(({ module, name }) => [module, name]),
      [
        [1, "sent"],
        [0, "taken"],
      ],
    );
  });

  test("a wider output adds maintenance4 to what the device needs", () => {
    const { vulkan } = inspectPipeline([writes("vec4"), reads("vec3")]).requirements;
    assert.ok(
      vulkan?.needs.some(({ anyOf }) => anyOf.some(({ feature }) => feature === "maintenance4")),
    );
  });

  test("blocks and structs match member by member", () => {
    const block = (way: string, second: string) =>
      `struct Pair { vec2 a; ${second} b[2]; }; ${at(2)} ${way} Data { vec3 normal; flat Pair pair; } data;`;
    const vertex = compile(
      "vert",
      block("out", "float"),
      "data.normal = vec3(1); data.pair.b[1] = 1;",
    );
    const fragment = (second: string) =>
      compile("frag", block("in", second), "color.x = data.pair.b[1];");
    assert.deepEqual(problems(vertex, fragment("float")), []);
    assert.deepEqual(problems(vertex, fragment("int")), [WRONG_TYPE]);
  });

  describe("tessellation and geometry", () => {
    const control = () =>
      compile(
        "tesc",
        `${at(0)} in vec3 a[]; ${at(0)} out vec2 b[]; ${at(1)} patch out float level;`,
        "b[gl_InvocationID] = a[0].xy; level = 1;",
      );
    const evaluation = (level: string) =>
      compile(
        "tese",
        `${at(0)} in vec2 b[]; ${at(1)} ${level}; ${at(0)} out vec4 c;`,
        "c = b[0].xyxy;",
      );
    const geometry = (body = "") =>
      compile("geom", `${at(0)} in vec4 c[]; ${at(0)} out float d;`, `d = c[0].x; ${body}`);

    test("per-vertex arrays are disregarded", () => {
      assert.deepEqual(
        problems(
          reads("float"),
          geometry(),
          evaluation("patch in float level"),
          control(),
          writes("vec3"),
        ),
        [],
      );
    });
    test("a patch output is no per-vertex input", () => {
      assert.deepEqual(problems(writes("vec3"), control(), evaluation("in float level[]")), [
        "error interface-decoration-mismatch",
      ]);
    });
    test("nothing is matched across a missing stage", () => {
      assert.deepEqual(problems(writes("vec3"), control(), reads("float")), [
        "warning missing-stage",
      ]);
    });
    test("the geometry stage takes the primitives that tessellation gives", () => {
      const points = compile("tese", "layout(point_mode) in;");
      assert.deepEqual(problems(compile("tesc", ""), points, compile("geom", "")), [
        "error execution-mode-mismatch",
      ]);
    });
    test("the two stages agree on the patch size", () => {
      const text = disassemble(compile("tese", ""));
      const sized = (size: number) =>
        assemble(
          text.replace("Triangles\n", `Triangles\nOpExecutionMode %main OutputVertices ${size}\n`),
        );
      assert.deepEqual(problems(compile("tesc", ""), sized(3)), []);
      assert.deepEqual(problems(compile("tesc", ""), sized(4)), ["error execution-mode-mismatch"]);
      const shapeless = assemble(text.replace(/.*Triangles\n/, ""));
      assert.deepEqual(problems(compile("tesc", ""), shapeless), ["error execution-mode-missing"]);
    });
    test("only a geometry or mesh stage has to supply PrimitiveId", () => {
      const fragment = compile("frag", "", "color.x = gl_PrimitiveID;");
      assert.deepEqual(problems(writes("vec4"), fragment), []);
      assert.deepEqual(problems(geometry(), fragment), ["error input-not-written"]);
      assert.deepEqual(problems(geometry("gl_PrimitiveID = 1;"), fragment), []);
    });
    test("a built-in that is read must be written", () => {
      const readsPosition = geometry("gl_Position = gl_in[0].gl_Position;");
      assert.deepEqual(problems(writes("vec4"), readsPosition), ["error input-not-written"]);
      assert.deepEqual(
        problems(
          compile("vert", `${at(0)} out vec4 c;`, "gl_Position = c = vec4(1);"),
          readsPosition,
        ),
        [],
      );
    });
  });

  test("mesh outputs match per vertex and per primitive", () => {
    const mesh = compile("mesh", `${at(0)} perprimitiveEXT out vec3 face[];`, "face[0] = vec3(1);");
    assert.deepEqual(problems(mesh, reads("vec3", `${at(0)} perprimitiveEXT`)), []);
    assert.deepEqual(problems(mesh, reads("vec3")), ["error interface-decoration-mismatch"]);
  });

  test("task and mesh stages agree on their payload", () => {
    const payload = (length: number) =>
      `struct P { uint ids[${length}]; }; taskPayloadSharedEXT P p;`;
    const task = compile("task", payload(8), "p.ids[0] = 1; EmitMeshTasksEXT(1, 1, 1);");
    const mesh = (length: number) =>
      compile("mesh", payload(length), "SetMeshOutputsEXT(p.ids[0], 1);");
    assert.deepEqual(problems(task, mesh(8)), []);
    assert.deepEqual(problems(task, mesh(16)), ["error payload-mismatch"]);
    assert.deepEqual(problems(compile("task", "", "EmitMeshTasksEXT(1, 1, 1);"), mesh(8)), [
      "error input-not-written",
    ]);
  });

  test("a ray payload that no stage sends is pointed out", () => {
    const generation = compile(
      "rgen",
      `layout(binding = 0) uniform accelerationStructureEXT world; ${at(0)} rayPayloadEXT vec3 p;`,
      "traceRayEXT(world, 0, 255, 0, 0, 0, vec3(0), 0, vec3(1), 1, 0);",
    );
    const miss = (type: string) =>
      compile("rmiss", `${at(0)} rayPayloadInEXT ${type} p;`, `p = ${type}(1);`);
    assert.deepEqual(problems(generation, miss("vec3")), []);
    assert.deepEqual(problems(generation, miss("vec3"), miss("uint")), [
      "warning payload-mismatch",
    ]);
  });

  test("where a stage comes twice, no mismatch is certain", () => {
    assert.deepEqual(problems(writes("vec2"), reads("ivec2"), reads("vec2")), [
      "warning repeated-stage",
      "warning interface-type-mismatch",
    ]);
  });
});
