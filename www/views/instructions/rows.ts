import { html, nothing } from "lit";
import type { ListingRow } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { shadeClasses, uniformityOf } from "../../ui/divergence.ts";
import { formatHex } from "../../ui/format.ts";
import { inlineStyle } from "../../ui/inline-style.ts";
import type { ListColumn, ListRow } from "../../ui/list.ts";
import { isWithin } from "../../ui/ranges.ts";
import { faultClass, tokens } from "../../ui/tokens.ts";
import { twisty } from "../../ui/twisty.ts";

/** Deeper rows are drawn at this depth, so that their text stays in sight. */
const MAX_INDENT = 24;

export const columns: readonly ListColumn[] = [
  { title: "Index", className: "numeric code gutter index" },
  { title: "Byte", className: "numeric code gutter offset" },
  { title: "Instruction", className: "text" },
];

export interface RowState {
  readonly isSelected: boolean;
  toggleFold(): void;
}

function remark(text: string | null, className: string): unknown {
  return text ? html` <span class="remark ${className}">${text}</span>` : nothing;
}

export function listRow(context: ViewContext, row: ListingRow, state: RowState): ListRow {
  const { kind, instruction } = row;
  const isInstruction = kind === "instruction" || kind === "rest";
  const findings = isInstruction ? context.findings.at(instruction) : [];
  const content = [
    html`<span class="indent" ${inlineStyle({ "--depth": Math.min(row.depth, MAX_INDENT) })}></span>`,
    twisty(row.folded, state.toggleFold),
    kind === "heading"
      ? html`<strong>${row.tokens.map(({ text }) => text)}</strong>`
      : tokens(context, row.tokens, findings),
    remark(row.notes.join(", "), "muted"),
    remark(row.words, "muted code"),
    findings.map(({ message, severity }) => remark(message, severity)),
  ];
  const classes = [
    kind === "remark" ? "aside" : kind,
    isInstruction && shadeClasses(...uniformityOf(context.module, instruction)),
    isInstruction && isWithin(context.highlighted, instruction) && "highlighted",
    row.isMatch && "match",
    kind !== "heading" && isWithin(context.pointed(), instruction) && "pointed",
    faultClass(findings),
  ];
  return {
    cells: isInstruction ? [instruction, formatHex(row.byteOffset), content] : ["", "", content],
    className: classes.filter(Boolean).join(" "),
    selected: state.isSelected,
  };
}
