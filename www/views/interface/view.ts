import { css, html, nothing, type TemplateResult } from "lit";
import type { DeclaredMode, EntryPoint } from "../../../pkg/spirv_inspector.js";
import type { View, ViewContext } from "../../element/view.ts";
import { facts } from "../../ui/blocks.ts";
import { fewOrOne, fewOrOneStyles } from "../../ui/few-or-one.ts";
import { plural } from "../../ui/format.ts";
import { idLink, instructionLink, typeLink } from "../../ui/links.ts";
import { chosenEntryPoints } from "../../ui/once-per-report.ts";
import { stripMapStyles } from "../../ui/strip-map.ts";
import { tableIfAny, titledTable } from "../../ui/titled-table.ts";
import { commaList } from "../resources/text.ts";
import { stageVariables } from "./variables.ts";
import { workgroupMemoryText, workgroupSizeText } from "./workgroup.ts";

/** More execution modes than this get a table that scrolls. */
const INLINE_MODES = 12;

const styles = css`
  ${fewOrOneStyles}
  ${stripMapStyles}
  .entry-point { gap: 0.8em; }
  .entry-point h2 { overflow-wrap: anywhere; }
  .entry-point h3 { color: var(--muted); }
  .badge { font-weight: 400; }
  .modes { column-gap: 1.4em; }
`;

function modeText({ mode, operands }: DeclaredMode): string {
  return [mode, ...operands].join(" ");
}

function modes(context: ViewContext, { executionModes: rows }: EntryPoint): unknown {
  if (rows.length === 0) return null;
  const link = (mode: DeclaredMode) => instructionLink(context, mode.instruction, modeText(mode));
  if (rows.length <= INLINE_MODES)
    return html`<span class="cluster modes">${rows.map(link)}</span>`;
  return tableIfAny({
    label: "Modes",
    rows,
    columns: [{ title: "Mode", cell: link }],
    filterText: modeText,
  });
}

function sizeSpecIds({ workgroupSizeSpecIds }: EntryPoint): string | null {
  const axes = workgroupSizeSpecIds.map(
    (specId, axis) => specId !== null && `${"xyz"[axis]} by SpecId ${specId}`,
  );
  return commaList(axes) || null;
}

function payloads(context: ViewContext, entryPoint: EntryPoint): unknown {
  return titledTable(
    {
      label: "Payloads",
      rows: entryPoint.payloads,
      columns: [
        { title: "Storage class", className: "code enumerant", cell: (row) => row.storageClass },
        { title: "Name", cell: ({ id, name }) => idLink(context, id, name) },
        { title: "Type", cell: ({ typeId }) => typeLink(context, typeId) },
        {
          title: "Notes",
          cell: ({ size, location }) =>
            commaList([
              size !== null && plural(size, "byte"),
              location !== null && `location ${location}`,
            ]),
        },
      ],
      filterText: ({ name, storageClass }) => `${name ?? ""} ${storageClass}`,
      activate: ({ id }) => context.actions.selectId(id),
    },
    3,
  );
}

function entryPointSection(context: ViewContext, entryPoint: EntryPoint): TemplateResult {
  const { name, executionModel, inputs, outputs } = entryPoint;
  const isBare = inputs.length + outputs.length + entryPoint.payloads.length === 0;
  return html`<section class="entry-point">
    <h2>${idLink(context, entryPoint.function, name)} <span class="badge">${executionModel}</span></h2>
    ${facts([
      ["Execution modes", modes(context, entryPoint)],
      ["Workgroup size", workgroupSizeText(entryPoint)],
      ["Specialized", sizeSpecIds(entryPoint)],
      ["Workgroup memory", workgroupMemoryText(entryPoint)],
    ])}
    ${stageVariables(context, "Inputs", inputs)}${stageVariables(context, "Outputs", outputs)}
    ${payloads(context, entryPoint)}
    ${isBare ? html`<p class="muted">It has no inputs or outputs.</p>` : nothing}
  </section>`;
}

function render(context: ViewContext): TemplateResult {
  const sections = fewOrOne({
    label: "Entry points",
    rows: chosenEntryPoints(context),
    columns: [
      { title: "Name", className: "code", cell: ({ name }) => name, sortKey: ({ name }) => name },
      { title: "Inputs", className: "numeric", cell: ({ inputs }) => inputs.length },
      { title: "Outputs", className: "numeric", cell: ({ outputs }) => outputs.length },
      { title: "Stage", cell: (row) => row.executionModel, sortKey: (row) => row.executionModel },
    ],
    filterText: ({ name, executionModel }) => `${name} ${executionModel}`,
    draw: (entryPoint) => entryPointSection(context, entryPoint),
  });
  return html`<div class="stack padded">${sections}</div>`;
}

export default { styles, render } satisfies View;
