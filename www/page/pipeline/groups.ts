/** Guesses, from names and stages, which of the open files make a pipeline. */
import type { PipelineFamily } from "../../../pkg/spirv_inspector.js";
import { baseName, folderOf } from "../files/incoming.ts";
import type { ListedFile } from "../files/workspace.ts";
import { stagesOf } from "../scan/findings.ts";
import { stageOf } from "../vocabulary.ts";

export interface Group {
  readonly name: string;
  readonly files: readonly ListedFile[];
}

const STAGE_IN_NAME = /(^|[_-])(vert(ex)?|frag(ment)?|geom|tesc|tese|task|mesh|[vpfghdma]s)$/i;

function familyOf({ findings }: ListedFile): PipelineFamily | undefined {
  return stagesOf(findings).flatMap((model) => stageOf(model) ?? [])[0]?.family;
}

/** `shaders/sky` for `shaders/sky.vert.spv` and `shaders/sky_ps.spv`. */
function stemOf({ path }: ListedFile): string {
  const [stem = ""] = baseName(path).split(/\.| \(/);
  return folderOf(path) + (stem.replace(STAGE_IN_NAME, "") || "graphics");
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
  const ofFamily = (family: PipelineFamily) => files.filter((file) => familyOf(file) === family);
  const graphics = ofFamily("graphics");
  const stems = groupBy(graphics, stemOf);
  const together = {
    name: folder + stems.map(({ name }) => baseName(name)).join(" + "),
    files: graphics,
  };
  return [
    ...(repeatsAStage(graphics) ? stems : [together]),
    { name: `${folder}ray tracing`, files: ofFamily("rayTracing") },
    ...groupBy(ofFamily("compute"), ({ path }) => path),
  ].filter((group) => group.files.length > 0);
}

/** An edited copy stands in for its original. */
export function likelyPipelines(modules: readonly ListedFile[]): Group[] {
  const edited = new Set(modules.map(({ edit }) => edit?.originalKey));
  const latest = modules.filter(({ key }) => !edited.has(key));
  return groupBy(latest, ({ path }) => folderOf(path)).flatMap(groupsInFolder);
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
    .filter(({ executionModel }) => stageOf(executionModel));
}

/** Whether one pipeline can hold both. */
function goTogether(a: Candidate, b: Candidate): boolean {
  return stageOf(a.executionModel)?.goesWith.includes(b.executionModel) ?? false;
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
