import { readFileSync } from "node:fs";
import { join } from "node:path";
import { capture } from "../../../tools/lib/process.ts";
import { scratchFolder } from "../../support/files.ts";
import { inspectPipeline } from "../../support/wasm.ts";

const MESH = "#extension GL_EXT_mesh_shader : require";
const RAYS = "#extension GL_EXT_ray_tracing : require";

/** What each stage must declare, so that a test's source holds only what the test is about. */
const PREAMBLES = {
  vert: "",
  tesc: "layout(vertices = 3) out;",
  tese: "layout(triangles) in;",
  geom: "layout(triangles) in; layout(points, max_vertices = 1) out;",
  frag: `${MESH}\nlayout(location = 0) out vec4 color;`,
  task: MESH,
  mesh: `${MESH}\nlayout(triangles, max_vertices = 3, max_primitives = 1) out;`,
  comp: "",
  rgen: RAYS,
  rchit: RAYS,
  rmiss: RAYS,
};

export type Stage = keyof typeof PREAMBLES;

/** Compiles `declarations`, and a `main` with `body`, with glslang. */
export function compile(stage: Stage, declarations: string, body = ""): Uint8Array {
  const source = `#version 460\n#extension GL_EXT_nonuniform_qualifier : require\n${PREAMBLES[stage]}\n${declarations}\nvoid main() { ${body} }`;
  const output = join(scratchFolder(), "out.spv");
  capture("glslang", ["--stdin", "-S", stage, "--target-env", "vulkan1.2", "-o", output], {
    input: source,
  });
  return readFileSync(output);
}

/** The diagnostics of these modules as a pipeline: "error input-not-written". */
export function problems(...modules: Uint8Array[]): string[] {
  return inspectPipeline(modules).diagnostics.map(({ severity, code }) => `${severity} ${code}`);
}
