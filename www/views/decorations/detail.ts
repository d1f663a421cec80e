import { html, nothing } from "lit";
import type { DetailSection } from "../../element/view.ts";
import { formatCount } from "../../ui/format.ts";
import { decorationText } from "./decoration.ts";

/** An id has more only in a module made to be awkward. The Decorations view lists them all. */
const MAX_SHOWN = 50;

export default {
  order: 16,
  render(context) {
    const own = context.report
      .list("decorations")
      .filter(({ target, member }) => target === context.selection.id && member === null);
    if (own.length === 0) return nothing;
    const rest = own.length - MAX_SHOWN;
    return html`<section>
      <h3>Decorations</h3>
      ${own.slice(0, MAX_SHOWN).map((row) => html`<p class="code">${decorationText(context, row)}</p>`)}
      ${rest > 0 ? html`<p class="muted">And ${formatCount(rest)} more.</p>` : nothing}
    </section>`;
  },
} satisfies DetailSection;
