import { html, nothing } from "lit";
import type { EntryPoint, StageVariable } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { formatBytes, plural } from "../../ui/format.ts";
import { idLink } from "../../ui/links.ts";
import { table } from "../../ui/table.ts";
import { FILTERED_ROWS, section, viewLink } from "./section.ts";

function counted(count: number, noun: string): string | false {
  return count > 0 && plural(count, noun);
}

function located(variables: readonly StageVariable[]): number {
  return variables.filter(({ location }) => location !== null).length;
}

function summary(entryPoint: EntryPoint): string {
  const { workgroupSize, workgroupMemorySize, pushConstantRange } = entryPoint;
  const parts = [
    workgroupSize && `workgroup ${workgroupSize.join(" × ")}`,
    workgroupMemorySize && `${formatBytes(workgroupMemorySize)} of workgroup memory`,
    counted(located(entryPoint.inputs), "input"),
    counted(located(entryPoint.outputs), "output"),
    counted(entryPoint.descriptors.length, "descriptor"),
    pushConstantRange && `${plural(pushConstantRange.size, "byte")} of push constants`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function entryPoints(context: ViewContext): unknown {
  const { report, actions } = context;
  const rows = report.entryPoints;
  if (rows.length === 0)
    return section("Entry points", html`<p class="muted">None. A library to link has none.</p>`);
  const chosen = context.entryPoint === null ? undefined : rows[context.entryPoint];
  const list = table({
    label: "Entry points",
    rows,
    columns: [
      {
        title: "Name",
        cell: (row) => idLink(context, row.function, row.name),
        sortKey: (row) => row.name,
      },
      { title: "Stage", cell: (row) => row.executionModel, sortKey: (row) => row.executionModel },
      { title: "Has", cell: summary },
    ],
    filterText:
      rows.length < FILTERED_ROWS ? undefined : (row) => `${row.name} ${row.executionModel}`,
    isSelected: (row) => row === chosen,
    activate: (row) =>
      rows.length > 1 && actions.chooseEntryPoint(row === chosen ? null : rows.indexOf(row)),
  });
  const specialization = counted(report.specConstants.length, "specialization constant");
  return section("Entry points", list, [
    viewLink(context, "interface", "Inputs and outputs"),
    viewLink(context, "kernels", "Kernel arguments"),
    specialization ? viewLink(context, "specialization", specialization) : nothing,
  ]);
}
