import { html, nothing } from "lit";
import type { EntryPoint, StageVariable } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { formatBytes, plural } from "../../ui/format.ts";
import { idLink } from "../../ui/links.ts";
import { oncePerReport } from "../../ui/once-per-report.ts";
import { table } from "../../ui/table.ts";
import { section, viewLink } from "./section.ts";

function counted(count: number, noun: string): string | false {
  return count > 0 && plural(count, noun);
}

function located(variables: readonly StageVariable[]): number {
  return variables.filter(({ location }) => location !== null).length;
}

const argumentCounts = oncePerReport(
  ({ report }) =>
    new Map(report.kernels.map((kernel) => [kernel.function, kernel.arguments.length])),
);

function summary(context: ViewContext, entryPoint: EntryPoint): string {
  const { workgroupSize, workgroupMemorySize, pushConstantRange } = entryPoint;
  const parts = [
    workgroupSize && `workgroup ${workgroupSize.join(" × ")}`,
    workgroupMemorySize && `${formatBytes(workgroupMemorySize)} of workgroup memory`,
    counted(argumentCounts(context).get(entryPoint.function) ?? 0, "argument"),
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
    return section(
      "Entry points",
      html`<p class="muted">None. A module without one can only be linked into another.</p>`,
    );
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
      { title: "Summary", cell: (row) => summary(context, row) },
    ],
    filterText: (row) => `${row.name} ${row.executionModel}`,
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
