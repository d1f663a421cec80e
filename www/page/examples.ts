export interface Example {
  /** Its value in the `example` parameter. */
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** In examples/generated. The first is shown. */
  readonly files: readonly string[];
  readonly view: string;
}

export const EXAMPLES: readonly Example[] = [
  {
    name: "graphics",
    title: "Graphics pipeline",
    description: "A skinned, lit mesh with bindless textures",
    files: ["mesh.frag.spv", "mesh.vert.spv"],
    view: "",
  },
  {
    name: "compute",
    title: "Compute",
    description: "A histogram with subgroups and specialization",
    files: ["histogram.comp.spv"],
    view: "",
  },
  {
    name: "ray-tracing",
    title: "Ray tracing",
    description: "A path tracer in three stages",
    files: ["path.rchit.spv", "path.rgen.spv", "path.rmiss.spv"],
    view: "",
  },
  {
    name: "kernel",
    title: "clspv kernel",
    description: "OpenCL on Vulkan, with its arguments",
    files: ["saxpy.spv"],
    view: "kernels",
  },
  {
    name: "source",
    title: "With source",
    description: "A ray marcher, line by line",
    files: ["raymarch.frag.spv"],
    view: "source",
  },
  {
    name: "broken",
    title: "Broken",
    description: "A fragment shader with two errors and a hazard",
    files: ["decal.frag.spv"],
    view: "problems",
  },
];

const urls = import.meta.glob<string>("../../examples/generated/*.spv", {
  eager: true,
  query: "?url",
  import: "default",
});

/** Throws if there is no such example. */
export function exampleUrls(name: string): { name: string; url: string }[] {
  const example = EXAMPLES.find((candidate) => candidate.name === name);
  if (!example) {
    const names = EXAMPLES.map((known) => known.name).join(", ");
    throw new Error(`There is no example named "${name}". The examples are ${names}.`);
  }
  return example.files.map((file) => ({
    name: file,
    url: urls[`../../examples/generated/${file}`] ?? file,
  }));
}
