import { html, type TemplateResult } from "lit";
import type { Token } from "../../pkg/spirv_inspector.js";
import type { ViewContext } from "../element/view.ts";

type TokenContext = Pick<ViewContext, "actions" | "selection">;

function token({ actions, selection }: TokenContext, { role, text, id }: Token): TemplateResult {
  if (id === null) return html`<span class=${role}>${text}</span>`;
  return html`<button
    type="button"
    class="link ${role} ${id === selection.id ? "marked" : ""}"
    title="%${id}"
    @click=${() => actions.selectId(id)}
  >${text}</button>`;
}

/** An instruction, or part of one, in colour. Ids are links, and the selected id is marked. */
export function tokens(context: TokenContext, parts: readonly Token[] = []): TemplateResult {
  return html`<span class="code">${parts.map((part, index) => [index === 0 ? "" : " ", token(context, part)])}</span>`;
}
