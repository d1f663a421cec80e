import { html, type TemplateResult } from "lit";
import type { ViewContext } from "../element/view.ts";

export type LinkContext = Pick<ViewContext, "module" | "actions">;

/** Selects an id. Without `text`, it reads `%name`, or `%42` for an id that has none. */
export function idLink(
  { module, actions }: LinkContext,
  id: number,
  text?: string | null,
): TemplateResult {
  return html`<button type="button" class="link id code" title="%${id}" data-id=${id} @click=${() => actions.selectId(id)}>${
    text?.trim() ? text : `%${module.peek.idName(id)}`
  }</button>`;
}

/** Selects a type. Without `text`, it reads as the type does: `vec4`, `texture2D[4]`. */
export function typeLink(
  { module, actions }: LinkContext,
  id: number,
  text?: string | null,
): TemplateResult {
  return html`<button type="button" class="link type code" title="%${id}" data-id=${id} @click=${() => actions.selectId(id)}>${
    text?.trim() ? text : module.peek.typeText(id)
  }</button>`;
}

/** Shows an instruction in the listing. Without `text`, it reads `#310`. */
export function instructionLink(
  { actions }: Pick<ViewContext, "actions">,
  instruction: number,
  text?: string,
): TemplateResult {
  return html`<button type="button" class="link code" title="Show in the listing" @click=${() => actions.reveal(instruction)}>${
    text ?? `#${instruction}`
  }</button>`;
}
