import { html, type TemplateResult } from "lit";
import type { Pipeline, PipelinePlace } from "../../../pkg/spirv_inspector.js";
import { baseName } from "../files/incoming.ts";
import type { ListedFile } from "../files/workspace.ts";
import type { PageViewContext } from "../page-views.ts";
import { stageSuffix } from "../vocabulary.ts";

/** A pipeline with the way back to the files that it was made from. */
export interface ShownPipeline {
  readonly pipeline: Pipeline;
  /** In the order of the pipeline's inputs. */
  readonly files: readonly ListedFile[];
  readonly show: PageViewContext["show"];
}

export function fileName({ files }: ShownPipeline, module: number): string {
  return baseName(files[module]?.path ?? "");
}

/** Opens a module's listing at a selection. */
export function reveal({ files, show }: ShownPipeline, module: number, selection: string): void {
  show({ file: files[module], view: "instructions", selection });
}

/** `vert: outColor`, leading to that instruction. */
export function siteLink(
  shown: ShownPipeline,
  { stage, module, instruction, name }: PipelinePlace,
): TemplateResult {
  const suffix = stageSuffix(shown.pipeline.stages[stage]?.executionModel ?? "");
  return html`<button type="button" class="link" title=${fileName(shown, module)} @click=${() => reveal(shown, module, `#${instruction}`)}
    >${suffix}: <code>${name}</code></button
  >`;
}
