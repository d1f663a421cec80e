/** What the wasm knows of stages and capabilities. It is here before any file has a summary. */
import type { StageDescription } from "../../pkg/spirv_inspector.js";
import { engine } from "../engine/index.ts";

let stages: readonly StageDescription[] = [];
let capabilities: ReadonlySet<string> = new Set();

export async function loadVocabulary(): Promise<void> {
  if (stages.length > 0) return;
  const vocabulary = await engine.ask.vocabulary();
  stages = vocabulary.stages;
  capabilities = new Set(vocabulary.capabilities);
}

export function isCapability(name: string): boolean {
  return capabilities.has(name);
}

/** `undefined` for an execution model that Vulkan does not have. */
export function stageOf(executionModel: string): StageDescription | undefined {
  return stages.find((stage) => stage.executionModel === executionModel);
}

export function stageSuffix(executionModel: string): string {
  return stageOf(executionModel)?.suffix ?? executionModel.toLowerCase();
}

/** In the order in which the stages run. */
export function byStage(a: { executionModel: string }, b: { executionModel: string }): number {
  return (stageOf(a.executionModel)?.order ?? 0) - (stageOf(b.executionModel)?.order ?? 0);
}
