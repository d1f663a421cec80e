import { css, html, nothing, type TemplateResult } from "lit";
import type { Kernel, KernelArgument } from "../../../pkg/spirv_inspector.js";
import type { View, ViewContext } from "../../element/view.ts";
import { facts } from "../../ui/blocks.ts";
import { fewOrOne, fewOrOneStyles } from "../../ui/few-or-one.ts";
import { plural } from "../../ui/format.ts";
import { idLink, instructionLink, typeLink } from "../../ui/links.ts";
import { chosenEntryPoints, oncePerReport } from "../../ui/once-per-report.ts";
import type { Column } from "../../ui/table.ts";
import { tableIfAny, titledTable } from "../../ui/titled-table.ts";
import { commaList } from "../resources/text.ts";
import { propertyTable, propertyText } from "./properties.ts";

const styles = css`
  ${fewOrOneStyles}
  h2 { overflow-wrap: anywhere; }
  .badge { font-weight: 400; }
  h3 { color: var(--muted); }
`;

const chosenKernels = oncePerReport((context) => {
  const { kernels } = context.report;
  if (context.entryPoint === null) return kernels;
  return kernels.filter((kernel) => kernel.function === chosenEntryPoints(context)[0]?.function);
});

function qualifiers({ addressSpace, accessQualifier, attributes }: KernelArgument): string {
  return commaList([addressSpace, accessQualifier, ...attributes]);
}

function argumentTable(context: ViewContext, { arguments: rows }: Kernel): unknown {
  const columns: [hasContent: (row: KernelArgument) => unknown, Column<KernelArgument>][] = [
    [() => true, { title: "No.", className: "numeric", cell: ({ ordinal }) => ordinal }],
    [
      () => true,
      { title: "Name", cell: ({ id, name }) => (id === null ? name : idLink(context, id, name)) },
    ],
    [
      ({ typeId, typeName }) => typeId ?? typeName,
      {
        title: "Type",
        className: "code type",
        cell: ({ typeId, typeName }) => (typeId === null ? typeName : typeLink(context, typeId)),
      },
    ],
    [qualifiers, { title: "Qualifiers", cell: qualifiers }],
    [
      ({ passedAs }) => passedAs,
      {
        title: "Passed as",
        cell: ({ passedAs }) =>
          passedAs &&
          html`${instructionLink(context, passedAs.instruction, passedAs.kind)} ${propertyText(passedAs)}`,
      },
    ],
  ];
  return tableIfAny({
    label: "Arguments",
    rows,
    columns: columns.filter(([hasContent]) => rows.some(hasContent)).map(([, column]) => column),
    filterText: (row) =>
      `${row.name ?? ""} ${row.typeName ?? ""} ${qualifiers(row)} ${row.passedAs?.kind ?? ""}`,
    isSelected: ({ id }) => id !== null && id === context.selection.id,
  });
}

function argumentCountText({ argumentCount, arguments: { length } }: Kernel): string {
  const count = argumentCount ?? length;
  return `${plural(count, "argument")}${count > length ? `, of which ${length} described` : ""}`;
}

function kernelSection(context: ViewContext, kernel: Kernel): TemplateResult {
  return html`<section>
    <h2>${idLink(context, kernel.function, kernel.name)} <span class="badge">${argumentCountText(kernel)}</span></h2>
    ${facts([
      ["Required workgroup size", kernel.requiredWorkgroupSize?.join(" × ")],
      ["Attributes", kernel.attributes ? html`<code>${kernel.attributes}</code>` : null],
      ["printf", kernel.usesPrintf ? "may be called" : null],
    ])}
    ${argumentTable(context, kernel)}${propertyTable(context, "Also passed", kernel.properties, 3)}
  </section>`;
}

function linkageTable(context: ViewContext): unknown {
  return titledTable({
    label: "Imports and exports",
    rows: context.report.linkage,
    columns: [
      {
        title: "Linkage",
        className: "code enumerant",
        cell: ({ linkageType }) => linkageType,
        sortKey: ({ linkageType }) => linkageType,
      },
      {
        title: "Name",
        cell: ({ id, name }) => idLink(context, id, name),
        sortKey: ({ name }) => name,
      },
      {
        title: "Type",
        cell: ({ typeId }) => (typeId === null ? nothing : typeLink(context, typeId)),
      },
    ],
    filterText: ({ name, linkageType }) => `${name} ${linkageType}`,
    isSelected: ({ id }) => id === context.selection.id,
    activate: ({ id }) => context.actions.selectId(id),
  });
}

function render(context: ViewContext): TemplateResult {
  const kernels = fewOrOne({
    label: "Kernels",
    rows: chosenKernels(context),
    columns: [
      { title: "Name", className: "code", cell: ({ name }) => name, sortKey: ({ name }) => name },
      { title: "Has", cell: argumentCountText },
    ],
    filterText: ({ name }) => name,
    draw: (kernel) => kernelSection(context, kernel),
  });
  const { clspv } = context.report;
  return html`<div class="stack padded">
    ${kernels}${propertyTable(context, "For all kernels", clspv?.properties ?? [], 2)}${linkageTable(context)}
    ${clspv?.version ? html`<p class="muted">From version ${clspv.version} of clspv's reflection.</p>` : nothing}
  </div>`;
}

export default { styles, render } satisfies View;
