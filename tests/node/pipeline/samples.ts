import { readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { khronosPrefix } from "../../../tools/setup/tools.ts";
import { modulesUnder, shared } from "../../support/files.ts";
import { inspectPipeline, type Pipeline } from "../../support/wasm.ts";

export interface Sample {
  readonly name: string;
  readonly paths: readonly string[];
  readonly pipeline: Pipeline;
}

export function sample(name: string, paths: readonly string[]): Sample {
  return { name, paths, pipeline: inspectPipeline(paths.map((path) => readFileSync(path))) };
}

/** The corpus as pipelines: the files with one stem, and the ray-tracing stages of one folder. */
export function corpusPipelines(): Sample[] {
  const groups = new Map<string, string[]>();
  for (const path of modulesUnder(shared("corpus"))) {
    const isRayStage = /\.r(gen|int|ahit|chit|miss|call)\./.test(path);
    const stem = isRayStage ? "rays" : basename(path).replace(/\..*/, "");
    const name = relative(shared("corpus"), join(dirname(path), stem));
    groups.set(name, [...(groups.get(name) ?? []), path]);
  }
  return [...groups].map(([name, paths]) => sample(name, paths));
}

export const includeFlag = () => `-I${join(khronosPrefix(), "include")}`;

/** A pipeline's code with a number after each name, so that many fit in one file. */
export function numberedCode({ code }: Pipeline, index: number): string {
  return code.replace(/\b(create_pipeline_layout|vertex_input_state|SET_COUNT)\b/g, `$1_${index}`);
}
