import { css, html, nothing, type TemplateResult } from "lit";
import type { View, ViewContext } from "../../element/view.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { fewOrOne, fewOrOneStyles } from "../../ui/few-or-one.ts";
import { allHostStructButtons } from "./host-struct.ts";
import { layoutSection, layoutStyles } from "./layout.ts";
import { looseTable } from "./loose.ts";
import { type Layout, resourcesOf } from "./resources.ts";
import { samplerTable } from "./samplers.ts";
import { descriptorTable, heapTable, pushConstantTable, unlistedNote } from "./tables.ts";
import { rulesText, sizeText } from "./text.ts";

const styles = css`${fewOrOneStyles}${layoutStyles}`;

function layouts(context: ViewContext): unknown {
  const rows = resourcesOf(context).layouts;
  const { id } = context.selection;
  const title = ({ block, variable }: Layout) =>
    `${context.module.peek.typeText(block.typeId)} ${variable?.name ?? ""}`;
  return fewOrOne({
    label: "Layouts",
    rows,
    columns: [
      { title: "Block", className: "code", cell: title, sortKey: title },
      { title: "Bound at", cell: ({ boundAt }) => boundAt, sortKey: ({ boundAt }) => boundAt },
      {
        title: "Size",
        className: "numeric",
        cell: ({ block }) => sizeText(block),
        sortKey: ({ block }) => block.size,
      },
      { title: "Rules", className: "muted", cell: ({ block }) => rulesText(block) },
    ],
    filterText: (row) => `${title(row)} ${row.boundAt}`,
    preferred: rows.find(({ block, variable }) => variable?.id === id || block.typeId === id),
    draw: (layout) => layoutSection(context, layout),
  });
}

function render(context: ViewContext): TemplateResult {
  const { descriptors, looseResources, heaps, pushConstants, layouts: others } = context.report;
  if (
    [descriptors, looseResources, heaps, pushConstants, others].every((list) => list.length === 0)
  )
    return emptyNote("This module has no descriptors, push constants or structs with offsets.");
  return html`<div class="stack padded">
    ${unlistedNote(context)}${descriptorTable(context)}${looseTable(context)}
    ${pushConstantTable(context)}${heapTable(context)}${samplerTable(context)}
    ${resourcesOf(context).layouts.length > 1 ? allHostStructButtons(context) : nothing}${layouts(context)}
  </div>`;
}

export default { styles, render } satisfies View;
