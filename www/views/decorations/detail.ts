import { html, nothing } from "lit";
import type { DecorationSummary } from "../../../pkg/spirv_inspector.js";
import type { DetailSection } from "../../element/view.ts";
import { facts } from "../../ui/blocks.ts";
import { group, parameters } from "./cells.ts";

/** An id has more only in a module made to be awkward. The Decorations view lists them all. */
const MAX_SHOWN = 50;

export default {
  order: 30,
  worksInLite: true,
  render(context) {
    const own = context.report.decorations.filter(
      ({ target, member }) => target === context.selection.id && member === null,
    );
    if (own.length === 0) return nothing;
    const fact = (row: DecorationSummary) =>
      [
        html`<code class="enumerant">${row.decoration}</code>`,
        [parameters(context, row), group(context, row)],
      ] as const;
    return html`<section>
      <h3>Decorations</h3>
      ${facts(own.slice(0, MAX_SHOWN).map(fact))}
      ${own.length > MAX_SHOWN ? html`<p class="muted">And ${own.length - MAX_SHOWN} more.</p>` : nothing}
    </section>`;
  },
} satisfies DetailSection;
