import { html, nothing } from "lit";
import type { ViewContext } from "../../element/view.ts";
import { plural } from "../../ui/format.ts";
import { instructionLink } from "../../ui/links.ts";
import { isWithin } from "../../ui/ranges.ts";
import { indexRows } from "../../ui/remembered.ts";
import { type Column, table } from "../../ui/table.ts";
import { tokens } from "../../ui/tokens.ts";
import { isSameRow, type RowLocation, shortLocation } from "./locations.ts";

/** How many of a line's instructions tell whether the compiler gave columns. */
const SAMPLED_INSTRUCTIONS = 32;

/** The instructions of one line. */
export function linePane(context: ViewContext, chosen: RowLocation): unknown {
  const { module, selection, actions } = context;
  const row = module.peek.sourceRow(chosen.file, chosen.row);
  const instructions = module.peek.sourceInstructions(chosen.file, chosen.row);
  if (!row || !instructions?.length) return nothing;
  const { line, inlinedCost } = row;
  const rows = indexRows(instructions);
  const inlinedFrom: Column<number> = {
    title: "Inlined from",
    className: "code muted",
    cell(instruction) {
      const own = module.peek.sourceFrames(instruction)?.[0];
      return own && !isSameRow(own, chosen) ? shortLocation(own.fileName, own.line) : "";
    },
  };
  const columnOf = (instruction: number) => module.peek.sourceFrames(instruction)?.[0]?.column;
  const column: Column<number> = { title: "Column", className: "numeric muted", cell: columnOf };
  const hasColumns = rows.slice(0, SAMPLED_INSTRUCTIONS).map(columnOf).some(Boolean);
  return table({
    label: "Instructions of the line",
    fill: true,
    rows,
    toolbar: html`<span role="status"><strong>Line ${line}:</strong> ${plural(rows.length, "instruction")}</span>`,
    columns: [
      { title: "Index", className: "numeric", cell: (index) => instructionLink(context, index) },
      ...(inlinedCost > 0 ? [inlinedFrom] : []),
      ...(hasColumns ? [column] : []),
      {
        title: "Instruction",
        cell: (index) => tokens(context, module.peek.tokens(index), context.findings.at(index)),
      },
    ],
    activate: (index) => actions.selectInstruction(index),
    point: (index) => actions.point(index === undefined ? [] : [index]),
    isPointedAt: (index) => isWithin(context.pointed(), index),
    isSelected: (index) => index === selection.instruction,
  });
}
