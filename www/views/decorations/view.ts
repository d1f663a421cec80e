import { css, html, nothing } from "lit";
import { join } from "lit/directives/join.js";
import type { View, ViewContext } from "../../element/view.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { idLink, typeLink } from "../../ui/links.ts";
import { isWithin } from "../../ui/ranges.ts";
import { table } from "../../ui/table.ts";
import { decorationText } from "./decoration.ts";
import { type Target, targetsOf } from "./targets.ts";

const styles = css`
  spirv-list td { max-width: min(48ch, 45cqw); }
  spirv-list td:last-child { max-width: none; }
`;

function plainText({ decorations }: Target): string {
  return decorations.flatMap(({ decoration, parameters }) => [decoration, ...parameters]).join(" ");
}

function render(context: ViewContext) {
  const { report, module, selection, actions } = context;
  if (report.counts.decorations === 0) return emptyNote("This module has no decorations.");
  const target = ({ id, member, memberName }: Target) =>
    html`${idLink(context, id)}${member === null ? nothing : html`.<bdi>${memberName}</bdi>`}`;
  return html`${table({
    label: "Decorations",
    fill: true,
    rows: targetsOf(context),
    columns: [
      {
        title: "Target",
        className: "code",
        cell: target,
        sortKey: ({ id }) => module.peek.idName(id),
      },
      {
        title: "Type",
        className: "optional",
        cell: ({ typeId }) => (typeId === null ? nothing : typeLink(context, typeId)),
      },
      {
        title: "Decorations",
        className: "code",
        cell: (row) => [
          ...join(
            row.decorations.map((one) => decorationText(context, one)),
            ", ",
          ),
        ],
        sortKey: plainText,
      },
    ],
    filterText: (row) =>
      `%${row.id} %${module.peek.idName(row.id)}.${row.memberName} ${row.typeId === null ? "" : module.peek.typeText(row.typeId)} ${plainText(row)}`,
    point: (row) => actions.point(row?.decorations.map(({ instruction }) => instruction) ?? []),
    isPointedAt: (row) =>
      row.decorations.some(({ instruction }) => isWithin(context.pointed(), instruction)),
    isSelected: ({ id }) => id === selection.id,
    activate: ({ id }) => actions.selectId(id),
  })}`;
}

export default { styles, render } satisfies View;
