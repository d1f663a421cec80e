import { html, nothing } from "lit";
import type { DetailSection, Selection, ViewContext } from "../element/view.ts";
import { formatCount } from "../ui/format.ts";
import { instructionLink } from "../ui/links.ts";
import { table } from "../ui/table.ts";
import { tokens } from "../ui/tokens.ts";

/** For more, making each one's text would stall the page. The search box can find among them. */
const MAX_FILTERED_USES = 20_000;

/** Finding uses takes a pass over the module, and the pane is drawn more often than the selection changes. */
const found = new WeakMap<Selection, readonly number[]>();

function usesOf({ module, selection }: ViewContext, id: number): readonly number[] {
  const instructions = found.get(selection) ?? Array.from(module.uses(id));
  found.set(selection, instructions);
  return instructions;
}

export const uses: DetailSection = {
  order: 70,
  worksInLite: true,
  render(context) {
    const { module, selection, actions } = context;
    if (selection.id === null) return nothing;
    const rows = usesOf(context, selection.id);
    if (rows.length === 0)
      return html`<section><h3>Uses</h3><p class="muted">Nothing uses this id.</p></section>`;
    const text = (use: number) =>
      module
        .tokens(use)
        .map((token) => token.text)
        .join(" ");
    return html`<section>
      <h3>Uses (${formatCount(rows.length)})</h3>
      ${table({
        label: "Uses",
        rows,
        columns: [
          { title: "Index", className: "numeric", cell: (use) => instructionLink(context, use) },
          { title: "Instruction", cell: (use) => tokens(context, module.tokens(use)) },
        ],
        filterText: rows.length <= MAX_FILTERED_USES ? text : undefined,
        activate: (use) => actions.reveal(use),
      })}
    </section>`;
  },
};
