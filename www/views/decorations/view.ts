import { html } from "lit";
import type { View, ViewContext } from "../../element/view.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { idLink, instructionLink } from "../../ui/links.ts";
import { table } from "../../ui/table.ts";
import { group, memberName, parameters } from "./cells.ts";

function render(context: ViewContext) {
  const { report, module, selection, actions } = context;
  if (report.decorations.length === 0) return emptyNote("This module has no decorations.");
  return html`${table({
    label: "Decorations",
    fill: true,
    rows: report.decorations,
    columns: [
      {
        title: "Target",
        cell: ({ target }) => idLink(context, target),
        sortKey: ({ target }) => module.idName(target),
      },
      { title: "Member", className: "code", cell: (row) => memberName(report, row) },
      {
        title: "Decoration",
        className: "code enumerant",
        cell: (row) => row.decoration,
        sortKey: (row) => row.decoration,
      },
      {
        title: "Value",
        cell: (row) => [parameters(context, row), group(context, row)],
        sortKey: (row) => row.parameters.join(" "),
      },
      {
        title: "Instruction",
        cell: (row) => instructionLink(context, row.instruction),
        sortKey: (row) => row.instruction,
      },
    ],
    filterText: (row) =>
      [
        `%${row.target}`,
        `%${module.idName(row.target)}`,
        memberName(report, row),
        row.decoration,
        ...row.parameters,
      ].join(" "),
    isSelected: ({ target }) => target === selection.id,
    activate: ({ target }) => actions.selectId(target),
  })}`;
}

export default { render } satisfies View;
