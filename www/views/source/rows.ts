import { html, nothing, type TemplateResult } from "lit";
import type { Diagnostic, SourceFile, SourceRow } from "../../../pkg/spirv_inspector.js";
import { formatCount, plural } from "../../ui/format.ts";
import { inlineStyle } from "../../ui/inline-style.ts";
import type { ListColumn } from "../../ui/list.ts";
import { shortLocation } from "./locations.ts";
import { sourceText } from "./text.ts";

/** The Problems view has all of a line's findings. */
const MAX_REMARKS = 3;

export const columns: readonly ListColumn[] = [
  { title: "Line", className: "numeric code line" },
  { title: html`<span title="Instructions from this line">Cost</span>`, className: "numeric code" },
  { title: "Source", className: "text" },
];

function costCell(file: SourceFile, { cost, inlinedCost }: SourceRow): TemplateResult | string {
  if (cost + inlinedCost === 0) return "";
  const heat = inlineStyle({ "--heat": `${(100 * (cost + inlinedCost)) / file.highestCost}%` });
  const title =
    plural(cost, "instruction") +
    (inlinedCost ? `, and ${formatCount(inlinedCost)} inlined here` : "");
  const inlined = inlinedCost ? `+${formatCount(inlinedCost)}` : nothing;
  return html`<span class="cost" title=${title} ${heat}>${formatCount(cost)}${inlined}</span>`;
}

export function rowCells(
  file: SourceFile,
  row: SourceRow,
  findings: readonly Diagnostic[],
): unknown[] {
  const text = row.spans
    ? sourceText(row)
    : html`<code class="muted">${shortLocation(file.name, row.line)}</code>`;
  const remark = ({ severity, message }: Diagnostic) =>
    html`<span class="remark ${severity}">${message}</span>`;
  return [row.line ?? "", costCell(file, row), [text, findings.slice(0, MAX_REMARKS).map(remark)]];
}
