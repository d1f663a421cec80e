import { html, nothing, type TemplateResult } from "lit";
import type { Diagnostic, SourceLocation } from "../../pkg/spirv_inspector.js";
import type { ViewContext } from "../element/view.ts";
import { formatHex } from "./format.ts";
import { instructionLink } from "./links.ts";

export function severityWord({ severity }: Pick<Diagnostic, "severity">): TemplateResult {
  return html`<strong class=${severity}>${severity === "error" ? "Error" : "Warning"}</strong>`;
}

/** `lit.frag:41`, without the folders. */
export function sourceLine({ file, line }: SourceLocation): string {
  return file ? `${file.split(/[/\\]/).at(-1)}:${line}` : `line ${line}`;
}

/** Links to a finding's instruction and source line, or else its offset. */
export function findingLocation(context: ViewContext, finding: Diagnostic): TemplateResult {
  const { instruction, byteOffset, source } = finding;
  const { actions } = context;
  if (instruction === null)
    return html`<span class="muted code">${byteOffset === null ? "" : `byte ${formatHex(byteOffset)}`}</span>`;
  const showSource = () => {
    actions.selectInstruction(instruction);
    actions.showView("source");
  };
  const line =
    source &&
    html`<button type="button" class="link code" title="Show in the source" @click=${showSource}>${sourceLine(source)}</button>`;
  return html`${instructionLink(context, instruction)} ${line}`;
}

/** The other instructions involved, and Vulkan's name for the rule. */
export function findingNotes(context: ViewContext, { related, vuid }: Diagnostic): TemplateResult {
  return html`${related.map(({ instruction, message }) => html`<p class="muted">${message} ${instructionLink(context, instruction)}</p>`)}
    ${vuid ? html`<p class="muted code">${vuid}</p>` : nothing}`;
}
