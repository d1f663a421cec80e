import { html, nothing, type TemplateResult } from "lit";
import type { CompareCell, CompareRow, Token } from "../../../pkg/spirv_inspector.js";
import { plural } from "../../ui/format.ts";
import type { ListColumn, ListRow } from "../../ui/list.ts";
import { SIDES, type Side } from "./sides.ts";
import { partName } from "./summary.ts";

const SIGNS: Record<Side, string> = { before: "−", after: "+" };

export function columns(names: readonly string[], isUnified: boolean): ListColumn[] {
  const index = (title: string, side: Side) => ({ title, className: `numeric code index ${side}` });
  if (isUnified)
    return [
      index("Before", "before"),
      index("After", "after"),
      { title: "Instruction", className: "text" },
    ];
  return SIDES.flatMap((side, place) => [
    index(side === "before" ? "Before" : "After", side),
    { title: names[place] ?? "", className: `text ${side}` },
  ]);
}

/** An instruction in colour, with what its counterpart lacks marked. */
export function instructionText({ tokens, marked }: CompareCell): TemplateResult {
  const token = ({ role, text }: Token, place: number) => [
    place === 0 ? "" : " ",
    marked.includes(place) ? html`<mark>${text}</mark>` : html`<span class=${role}>${text}</span>`,
  ];
  return html`<span class="code">${tokens.map(token)}</span>`;
}

function signedText(cell: CompareCell | null, sign: string): unknown {
  return cell ? html`<span class="sign code">${sign}</span>${instructionText(cell)}` : nothing;
}

export function listRow(row: CompareRow, isUnified: boolean, selected: boolean): ListRow {
  if (row.kind === "heading" || row.kind === "fold") {
    const text =
      row.kind === "heading"
        ? html`<strong>${partName(row.part)}</strong>`
        : html`<span class="muted">⋯ Show ${plural(row.count, "unchanged instruction")}</span>`;
    return { className: row.kind, cells: isUnified ? ["", "", text] : ["", text, "", ""] };
  }
  const isDifferent = row.kind === "different";
  const text = (side: Side) => signedText(row[side], isDifferent ? SIGNS[side] : "");
  const cells = isUnified
    ? [row.before?.instruction, row.after?.instruction, text(row.after ? "after" : "before")]
    : SIDES.flatMap((side) => [row[side]?.instruction, text(side)]);
  const sides = isDifferent ? SIDES.filter((side) => row[side]).map((side) => `has-${side}`) : [];
  return { className: [row.kind, ...sides].join(" "), cells, selected };
}
