import type { TemplateResult } from "lit";
import type { ViewContext } from "../../element/view.ts";
import { formatCount } from "../../ui/format.ts";
import { table } from "../../ui/table.ts";

/** The module's functions, each a way to its first instruction. */
export function outline({ report, module, selection, actions }: ViewContext): TemplateResult {
  const selected = selection.instruction ?? -1;
  return table({
    label: "Functions",
    fill: true,
    rows: report.functions,
    columns: [
      {
        title: "Function",
        className: "code",
        cell: ({ id }) => module.peek.idName(id),
        sortKey: ({ id }) => module.peek.idName(id),
      },
      {
        title: "Size",
        className: "numeric",
        cell: (row) => formatCount(row.instructionCount),
        sortKey: (row) => row.instructionCount,
      },
    ],
    filterText: ({ id }) => `%${id} ${module.peek.idName(id)}`,
    isSelected: ({ instruction, instructionCount }) =>
      instruction <= selected && selected < instruction + instructionCount,
    activate: ({ instruction }) => actions.reveal(instruction),
  });
}
