import { html, nothing, type TemplateResult } from "lit";
import type { DecorationSummary } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { idLink } from "../../ui/links.ts";
import { tokens } from "../../ui/tokens.ts";

/** `DescriptorSet 3 from group %5`. The name leads to the instruction. */
export function decorationText(context: ViewContext, row: DecorationSummary): TemplateResult {
  const { decoration, parameters, instruction, group } = row;
  const { module, actions } = context;
  // The parameters end the instruction, whose tokens have them in colour and as links.
  const values =
    parameters.length > 0 ? (module.peek.tokens(instruction)?.slice(-parameters.length) ?? []) : [];
  return html`<button type="button" class="link enumerant code" title="Show #${instruction} in the listing" @click=${() => actions.reveal(instruction)}>${decoration}</button>${
    values.length > 0 ? html` ${tokens(context, values)}` : nothing
  }${group === null ? nothing : html` <span class="muted">from group ${idLink(context, group)}</span>`}`;
}
