/** The usual file suffix of each execution model: short, and known to everyone who writes shaders. */
const SUFFIXES: Readonly<Record<string, string>> = {
  Vertex: "vert",
  TessellationControl: "tesc",
  TessellationEvaluation: "tese",
  Geometry: "geom",
  Fragment: "frag",
  GLCompute: "comp",
  Kernel: "kernel",
  TaskNV: "task",
  TaskEXT: "task",
  MeshNV: "mesh",
  MeshEXT: "mesh",
  RayGenerationKHR: "rgen",
  IntersectionKHR: "rint",
  AnyHitKHR: "rahit",
  ClosestHitKHR: "rchit",
  MissKHR: "rmiss",
  CallableKHR: "rcall",
};

export function stageSuffix(executionModel: string): string {
  return SUFFIXES[executionModel] ?? executionModel;
}
