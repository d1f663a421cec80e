/** Guesses, from names and stages, which of the open files make a pipeline. */
import { baseName, folderOf } from "../files/incoming.ts";
import type { ListedFile } from "../files/workspace.ts";
import { stagesOf } from "../scan/findings.ts";
import { stageSuffix } from "../stages.ts";

export interface Group {
  readonly name: string;
  readonly files: readonly ListedFile[];
}

type Kind = "graphics" | "ray tracing" | "compute";

const VERTEX_STAGES = ["vert", "tesc", "tese", "geom"];
const MESH_STAGES = ["task", "mesh"];
const RAY_STAGES = ["rgen", "rint", "rahit", "rchit", "rmiss", "rcall"];
const STAGE_IN_NAME = /[_-](vert(ex)?|frag(ment)?|geom|tesc|tese|task|mesh|[vpfghdma]s)$/i;

function kindOf(executionModel: string): Kind {
  const suffix = stageSuffix(executionModel);
  if (RAY_STAGES.includes(suffix)) return "ray tracing";
  return [...VERTEX_STAGES, ...MESH_STAGES, "frag"].includes(suffix) ? "graphics" : "compute";
}

function kindOfFile({ findings }: ListedFile): Kind {
  return kindOf(stagesOf(findings)[0] ?? "");
}

/** `shaders/sky` for `shaders/sky.vert.spv` and `shaders/sky_ps.spv`. */
function stemOf({ path }: ListedFile): string {
  const [stem = ""] = baseName(path).split(".");
  return folderOf(path) + stem.replace(STAGE_IN_NAME, "");
}

function groupBy(files: readonly ListedFile[], nameOf: (file: ListedFile) => string): Group[] {
  const groups = new Map<string, { name: string; files: ListedFile[] }>();
  for (const file of files) {
    const name = nameOf(file);
    const group = groups.get(name) ?? { name, files: [] };
    groups.set(name, group);
    group.files.push(file);
  }
  return [...groups.values()];
}

function repeatsAStage(files: readonly ListedFile[]): boolean {
  const stages = files.flatMap(({ findings }) => stagesOf(findings));
  return new Set(stages).size < stages.length;
}

function groupsInFolder({ name: folder, files }: Group): Group[] {
  const ofKind = (kind: Kind) => files.filter((file) => kindOfFile(file) === kind);
  const graphics = ofKind("graphics");
  const stems = groupBy(graphics, stemOf);
  const together = {
    name: stems.map(({ name }, index) => (index === 0 ? name : baseName(name))).join(" + "),
    files: graphics,
  };
  return [
    ...(repeatsAStage(graphics) ? stems : [together]),
    { name: `${folder}ray tracing`, files: ofKind("ray tracing") },
    ...groupBy(ofKind("compute"), ({ path }) => path),
  ].filter((group) => group.files.length > 0);
}

export function likelyPipelines(modules: readonly ListedFile[]): Group[] {
  return groupBy(modules, ({ path }) => folderOf(path)).flatMap(groupsInFolder);
}

/** An entry point of an open file. */
export interface Candidate {
  readonly file: ListedFile;
  readonly index: number;
  readonly name: string;
  readonly executionModel: string;
}

export function candidatesIn(file: ListedFile): Candidate[] {
  const entryPoints = file.findings.summary?.entryPoints ?? [];
  return entryPoints
    .map((entryPoint, index) => ({ ...entryPoint, file, index }))
    .filter(({ executionModel }) => executionModel !== "Kernel");
}

/** Whether one pipeline can hold both. */
function goTogether(a: Candidate, b: Candidate): boolean {
  const kind = kindOf(a.executionModel);
  if (kind !== kindOf(b.executionModel) || kind === "compute") return false;
  const suffixes = [a, b].map(({ executionModel }) => stageSuffix(executionModel));
  const hasOneOf = (stages: string[]) => suffixes.some((suffix) => stages.includes(suffix));
  return (
    kind === "ray tracing" ||
    (suffixes[0] !== suffixes[1] && !(hasOneOf(VERTEX_STAGES) && hasOneOf(MESH_STAGES)))
  );
}

/** Adds `candidate` to a choice, in place of those that it rules out. */
export function withCandidate(chosen: readonly Candidate[], candidate: Candidate): Candidate[] {
  return [...chosen.filter((other) => goTogether(other, candidate)), candidate];
}

/** The first candidates that make one pipeline. */
export function firstChoice(candidates: readonly Candidate[]): Candidate[] {
  const chosen: Candidate[] = [];
  const oneOfEachStage = new Map<string, Candidate>();
  for (const candidate of candidates) {
    if (![...oneOfEachStage.values()].every((other) => goTogether(other, candidate))) continue;
    oneOfEachStage.set(candidate.executionModel, candidate);
    chosen.push(candidate);
  }
  return chosen;
}
