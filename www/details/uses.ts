import { html, nothing } from "lit";
import type { DetailSection } from "../element/view.ts";
import { formatCount } from "../ui/format.ts";
import { instructionLink } from "../ui/links.ts";
import { indexRows } from "../ui/remembered.ts";
import { table } from "../ui/table.ts";
import { tokens } from "../ui/tokens.ts";

/** For more, making each one's text would stall the page. The search box can find among them. */
const MAX_FILTERED_USES = 5000;

export const uses: DetailSection = {
  order: 70,
  render(context) {
    const { module, selection, actions } = context;
    if (selection.id === null) return nothing;
    const found = module.peek.uses(selection.id);
    if (!found) return nothing;
    const rows = indexRows(found);
    if (rows.length === 0)
      return html`<section><h3>Uses</h3><p class="muted">Nothing uses this id.</p></section>`;
    const text = (use: number) =>
      (module.peek.tokens(use) ?? []).map((token) => token.text).join(" ");
    return html`<section>
      <h3>Uses (${formatCount(rows.length)})</h3>
      ${table({
        label: "Uses",
        rows,
        columns: [
          { title: "Index", className: "numeric", cell: (use) => instructionLink(context, use) },
          { title: "Instruction", cell: (use) => tokens(context, module.peek.tokens(use)) },
        ],
        filterText: rows.length <= MAX_FILTERED_USES ? text : undefined,
        point: (use) => actions.point(use === undefined ? [] : [use]),
        activate: (use) => actions.reveal(use),
      })}
    </section>`;
  },
};
