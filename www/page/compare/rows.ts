import { html, nothing, type TemplateResult } from "lit";
import type { CompareCell, CompareRow, Token } from "../../../pkg/spirv_inspector.js";
import { plural } from "../../ui/format.ts";
import type { ListColumn, ListRow } from "../../ui/list.ts";
import { SIDES, type Side } from "./sides.ts";
import { partName } from "./summary.ts";

const SIGNS: Record<Side, string> = { before: "−", after: "+" };
/** About what half of a laptop's screen holds. */
const CHARACTERS_IN_SIGHT = 50;

export function columns(names: readonly string[], isUnified: boolean): ListColumn[] {
  const index = (title: string, side: Side) => ({
    title,
    className: `numeric code index ${side} ${isUnified ? "optional" : ""}`,
  });
  if (isUnified)
    return [
      index("Before", "before"),
      index("After", "after"),
      { title: "Instruction", className: "text" },
    ];
  return SIDES.flatMap((side, position) => [
    index(side === "before" ? "Before" : "After", side),
    { title: names[position] ?? "", className: `text ${side}` },
  ]);
}

/** The indexes of the unchanged operands to leave out, so that a row is not cut off before its change. */
function elidedIndexes({ tokens, marked: [firstMarked = 0] }: CompareCell): number[] {
  const firstOperand = tokens.findIndex(({ role }) => role === "opcode") + 1;
  let length = tokens.slice(0, firstMarked + 1).reduce((sum, { text }) => sum + text.length + 1, 0);
  const indexes = [];
  for (let index = firstOperand; index < firstMarked && length > CHARACTERS_IN_SIGHT; index++) {
    length -= (tokens[index]?.text.length ?? 0) + 1;
    indexes.push(index);
  }
  return indexes;
}

/** An instruction in colour, with what its counterpart lacks marked. */
export function instructionText(
  { tokens, marked }: CompareCell,
  elided: readonly number[] = [],
): TemplateResult {
  const token = ({ role, text }: Token, index: number) => {
    if (elided.includes(index))
      return index === elided[0] ? html` <span class="muted">…</span>` : nothing;
    const word = marked.includes(index)
      ? html`<mark>${text}</mark>`
      : html`<span class=${role}>${text}</span>`;
    return [index === 0 ? "" : " ", word];
  };
  return html`<span class="code">${tokens.map(token)}</span>`;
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
  const text = (side: Side) => {
    const cell = row[side];
    const sign = html`<span class="sign code">${isDifferent ? SIGNS[side] : ""}</span>`;
    return cell && [sign, instructionText(cell, isUnified ? [] : elidedIndexes(cell))];
  };
  const cells = isUnified
    ? [row.before?.instruction, row.after?.instruction, text(row.after ? "after" : "before")]
    : SIDES.flatMap((side) => [row[side]?.instruction, text(side)]);
  const sides = isDifferent ? SIDES.filter((side) => row[side]).map((side) => `has-${side}`) : [];
  return { className: [row.kind, ...sides].join(" "), cells, selected };
}
