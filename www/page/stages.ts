/** The execution models in the order in which they run, each with its usual file suffix. */
const SUFFIXES: Readonly<Record<string, string>> = {
  Vertex: "vert",
  TessellationControl: "tesc",
  TessellationEvaluation: "tese",
  Geometry: "geom",
  TaskNV: "task",
  TaskEXT: "task",
  MeshNV: "mesh",
  MeshEXT: "mesh",
  Fragment: "frag",
  RayGenerationKHR: "rgen",
  IntersectionKHR: "rint",
  AnyHitKHR: "rahit",
  ClosestHitKHR: "rchit",
  MissKHR: "rmiss",
  CallableKHR: "rcall",
  GLCompute: "comp",
  Kernel: "kernel",
};

export function stageSuffix(executionModel: string): string {
  return SUFFIXES[executionModel] ?? executionModel;
}

const ORDER = Object.keys(SUFFIXES);

export function byStage(a: { executionModel: string }, b: { executionModel: string }): number {
  return ORDER.indexOf(a.executionModel) - ORDER.indexOf(b.executionModel);
}
