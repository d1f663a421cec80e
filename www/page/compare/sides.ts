import { html, type TemplateResult } from "lit";

export const SIDES = ["before", "after"] as const;
export type Side = (typeof SIDES)[number];

/** Shows an instruction in the listing of the module on that side. */
export function revealLink(side: Side, instruction: number): TemplateResult {
  const reveal = ({ target }: Event) =>
    target?.dispatchEvent(
      new CustomEvent("spirv-reveal", {
        bubbles: true,
        detail: { side, selection: `#${instruction}` },
      }),
    );
  return html`<button type="button" class="link code" title="Show in the listing" @click=${reveal}>#${instruction}</button>`;
}
