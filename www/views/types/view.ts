import { css, html, nothing, type TemplateResult } from "lit";
import type { TypeSummary } from "../../../pkg/spirv_inspector.js";
import type { View, ViewContext } from "../../element/view.ts";
import { idLink, typeLink } from "../../ui/links.ts";
import { isWithin } from "../../ui/ranges.ts";
import { type Column, table } from "../../ui/table.ts";

/** A row shows no more of a struct. The detail pane lists them all. */
const ROW_MEMBERS = 12;

interface Declaration {
  readonly id: number;
  readonly instruction: number;
}

function declaration(
  context: ViewContext,
  { id, text, parts, memberNames }: TypeSummary,
): TemplateResult {
  if (memberNames.length === 0) return typeLink(context, id, text);
  const members = parts
    .slice(0, ROW_MEMBERS)
    .map(
      (type, index) =>
        html`${typeLink(context, type)} <bdi>${memberNames[index] ?? `_m${index}`}</bdi>; `,
    );
  const rest =
    parts.length > ROW_MEMBERS
      ? html`<span class="muted">… ${parts.length - ROW_MEMBERS} more </span>`
      : nothing;
  return html`<span class="opcode">struct</span> ${typeLink(context, id, text)} { ${members}${rest}}`;
}

/** A titled table whose rows each declare an id. */
function declarations<Row extends Declaration>(
  context: ViewContext,
  label: string,
  rows: readonly Row[],
  columns: readonly Column<NoInfer<Row>>[],
  text: (row: Row) => string,
): unknown {
  if (rows.length === 0) return nothing;
  const { module, selection, actions } = context;
  const idColumn: Column<Row> = {
    title: "Id",
    className: "numeric",
    cell: ({ id }) => idLink(context, id, `%${id}`),
    sortKey: ({ id }) => id,
  };
  return table({
    label,
    toolbar: html`<h2>${label}</h2>`,
    rows,
    columns: [idColumn, ...columns],
    filterText: (row) => `%${row.id} %${module.peek.idName(row.id)} ${text(row)}`,
    point: (row) => actions.point(row ? [row.instruction] : []),
    isPointedAt: ({ instruction }) => isWithin(context.pointed(), instruction),
    isSelected: ({ id }) => id === selection.id,
    activate: ({ id }) => actions.selectId(id),
  });
}

function render(context: ViewContext): TemplateResult {
  const { report, module } = context;
  const typeText = (id: number | null) => (id === null ? "" : module.peek.typeText(id));
  const name: Column<Declaration> = {
    title: "Name",
    className: "code",
    cell: ({ id }) => module.peek.idName(id)?.replace(/^\d+$/, ""),
    sortKey: ({ id }) => module.peek.idName(id),
  };
  const type: Column<{ typeId: number | null }> = {
    title: "Type",
    cell: ({ typeId }) => (typeId === null ? "untyped" : typeLink(context, typeId)),
    sortKey: ({ typeId }) => typeText(typeId),
  };
  const specializable = html` <span class="badge">specializable</span>`;
  return html`<div class="stack padded">
    ${report.counts.types === 0 ? html`<p class="muted">This module declares no types.</p>` : nothing}
    ${declarations(
      context,
      "Types",
      report.list("types"),
      [
        {
          title: "Opcode",
          className: "code muted optional",
          cell: ({ opcode }) => opcode,
          sortKey: ({ opcode }) => opcode,
        },
        {
          title: "Type",
          className: "code",
          cell: (row) => declaration(context, row),
          sortKey: ({ text }) => text,
        },
      ],
      ({ opcode, text, memberNames }) => `${opcode} ${text} ${memberNames.join(" ")}`,
    )}
    ${declarations(
      context,
      "Global variables",
      report.list("variables"),
      [
        name,
        {
          title: "Storage class",
          className: "code enumerant",
          cell: (row) => row.storageClass,
          sortKey: (row) => row.storageClass,
        },
        {
          ...type,
          cell: (row) => [
            type.cell(row),
            row.initializer === null ? nothing : html` = ${idLink(context, row.initializer)}`,
          ],
        },
      ],
      (row) => `${row.name ?? ""} ${row.storageClass} ${typeText(row.typeId)}`,
    )}
    ${declarations(
      context,
      "Constants",
      report.list("constants"),
      [
        name,
        type,
        {
          title: "Value",
          cell: (row) =>
            html`<code class="number">${row.value}</code>${row.specializable ? specializable : nothing}`,
          sortKey: ({ value }) => value,
        },
      ],
      (row) => `${row.name ?? ""} ${typeText(row.typeId)} ${row.value}`,
    )}
  </div>`;
}

const styles = css`
  .stack { gap: 0.9em; }
  h2 { margin-right: auto; }
  .toolbar { min-height: 2.6em; }
  spirv-list { max-height: 24em; }
`;

export default { styles, render } satisfies View;
