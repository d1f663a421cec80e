import { html, type TemplateResult } from "lit";
import type { ViewContext } from "../../element/view.ts";
import { plural } from "../../ui/format.ts";
import { instructionLink } from "../../ui/links.ts";
import { type Column, table } from "../../ui/table.ts";
import { tokens } from "../../ui/tokens.ts";
import { isSameRow, type RowPlace, shortPlace } from "./places.ts";

/** How many of a line's instructions tell whether the compiler gave columns. */
const SAMPLED_INSTRUCTIONS = 32;

export interface ChosenLine extends RowPlace {
  /** Those that come from it or are inlined there. */
  readonly instructions: readonly number[];
}

/** The instructions of one line. */
export function linePane(context: ViewContext, chosen: ChosenLine): TemplateResult {
  const { module, selection, actions } = context;
  const { line, inlinedCost } = module.sourceRow(chosen.file, chosen.row);
  const inlinedFrom: Column<number> = {
    title: "Inlined from",
    className: "code muted",
    cell(instruction) {
      const [own] = module.sourceFrames(instruction);
      return own && !isSameRow(own, chosen) ? shortPlace(own.fileName, own.line) : "";
    },
  };
  const columnOf = (instruction: number) => module.sourceFrames(instruction)[0]?.column;
  const column: Column<number> = { title: "Column", className: "numeric muted", cell: columnOf };
  const hasColumns = chosen.instructions.slice(0, SAMPLED_INSTRUCTIONS).some(columnOf);
  return table({
    label: "Instructions of the line",
    fill: true,
    rows: chosen.instructions,
    toolbar: html`<span role="status"><strong>Line ${line}:</strong> ${plural(chosen.instructions.length, "instruction")}</span>`,
    columns: [
      { title: "Index", className: "numeric", cell: (index) => instructionLink(context, index) },
      ...(inlinedCost > 0 ? [inlinedFrom] : []),
      ...(hasColumns ? [column] : []),
      { title: "Instruction", cell: (index) => tokens(context, module.tokens(index)) },
    ],
    activate: (index) => actions.selectInstruction(index),
    isSelected: (index) => index === selection.instruction,
  });
}
