import type { TemplateResult } from "lit";
import type { ViewContext } from "../../element/view.ts";
import { formatCount } from "../../ui/format.ts";
import { table } from "../../ui/table.ts";

/** The functions by their names in the code, each a way to its first line. */
export function functionList({ module, selection, actions }: ViewContext): TemplateResult {
  const selected = selection.instruction ?? -1;
  return table({
    label: "Functions",
    fill: true,
    rows: module.peek.codeFunctions() ?? [],
    columns: [
      {
        title: "Function",
        className: "code",
        cell: ({ name }) => name,
        sortKey: ({ name }) => name,
      },
      {
        title: "Size",
        className: "numeric",
        cell: ({ start, end }) => formatCount(end - start),
        sortKey: ({ start, end }) => end - start,
      },
    ],
    filterText: ({ name }) => name,
    isSelected: ({ start, end }) => start <= selected && selected < end,
    activate: ({ start }) => actions.selectInstruction(start),
  });
}
