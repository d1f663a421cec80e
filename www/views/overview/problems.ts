import { html, nothing, type TemplateResult } from "lit";
import type { Diagnostic } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { formatHex } from "../../ui/format.ts";
import { instructionLink } from "../../ui/links.ts";
import { table } from "../../ui/table.ts";
import { section } from "./section.ts";

/** Up to this many are written out in full. More get a table that scrolls. */
const MAX_PLAIN = 8;

function severity({ severity: level }: Diagnostic): TemplateResult {
  return html`<strong class=${level}>${level === "error" ? "Error" : "Warning"}</strong>`;
}

function place(context: ViewContext, { instruction, byteOffset }: Diagnostic): TemplateResult {
  return html`${instruction === null ? nothing : instructionLink(context, instruction)}
    ${byteOffset === null ? nothing : html`<span class="muted">byte <code>${formatHex(byteOffset)}</code></span>`}`;
}

export function problems(context: ViewContext): unknown {
  const rows = context.report.diagnostics;
  if (rows.length === 0) return nothing;
  const item = (row: Diagnostic) =>
    html`<li>${severity(row)} ${row.message} <span class="place">${place(context, row)}</span></li>`;
  const list =
    rows.length <= MAX_PLAIN
      ? html`<ul class="problems">${rows.map(item)}</ul>`
      : table({
          label: "Problems",
          rows,
          columns: [
            { title: "Severity", cell: severity, sortKey: (row) => row.severity },
            {
              title: "Place",
              cell: (row) => place(context, row),
              sortKey: (row) => row.byteOffset ?? -1,
            },
            { title: "Problem", cell: (row) => row.message, sortKey: (row) => row.message },
          ],
          filterText: (row) => `${row.severity} ${row.code} ${row.message}`,
          activate: ({ instruction }) =>
            instruction !== null && context.actions.reveal(instruction),
        });
  return section("Problems", list);
}
