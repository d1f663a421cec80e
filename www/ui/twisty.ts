/** The triangle that folds a row. */
import { css, html, type TemplateResult } from "lit";

export const twistyStyles = css`
  .twisty { display: inline-block; width: 1.4em; height: var(--row-height); vertical-align: middle; text-align: center; -webkit-user-select: none; user-select: none; }
  button.twisty { color: var(--muted); font-size: 1em; }
  button.twisty::before { content: ""; display: inline-block; border: 0.3em solid transparent; border-right: 0; border-left: 0.45em solid; }
  button.twisty[aria-expanded="true"]::before { rotate: 90deg; }
`;

/** A row that cannot fold gets a gap of the same width. */
export function twisty(folded: boolean | null, toggleFold: () => void): TemplateResult {
  if (folded === null) return html`<span class="twisty"></span>`;
  return html`<button
    type="button"
    class="link twisty"
    aria-label=${folded ? "Unfold" : "Fold"}
    aria-expanded=${!folded}
    @click=${toggleFold}
  ></button>`;
}
