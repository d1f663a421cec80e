import { css, html, nothing, type TemplateResult } from "lit";
import type {
  Amount,
  DebugPart,
  DebugSize,
  FunctionSize,
  OpcodeSize,
  SectionSize,
  Statistics,
} from "../../../pkg/spirv_inspector.js";
import type { View, ViewContext } from "../../element/view.ts";
import { formatBytes, formatCount } from "../../ui/format.ts";
import { inlineStyle } from "../../ui/inline-style.ts";
import { idLink, instructionLink } from "../../ui/links.ts";
import { remembered } from "../../ui/remembered.ts";
import { type Column, table } from "../../ui/table.ts";
import { bareSizeBar, formatShare, sectionTitle, sizeBarStyles, totalBytes } from "./size-bar.ts";

const DEBUG_TITLES: Record<DebugPart, string> = {
  text: "Source text and strings",
  names: "Names",
  lines: "Line numbers",
  descriptions: "Types, variables and scopes",
};

const styles = css`
  ${sizeBarStyles}
  .pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(36em, 100%), 1fr)); gap: 1.3em; align-items: start; }
  .share { display: inline-block; width: 3.6em; font-variant-numeric: tabular-nums; }
  .meter { display: inline-block; width: 4em; height: 0.6em; background: linear-gradient(90deg, var(--accent) var(--share), var(--hover) 0); }
  .functions td .link { display: block; max-width: 26ch; overflow-x: clip; text-overflow: ellipsis; }
`;

const sorted = remembered(({ functions, opcodes, ...rest }: Statistics): Statistics => {
  const largestFirst = (a: Sized, b: Sized) => b.size.bytes - a.size.bytes;
  return { ...rest, functions: functions.sort(largestFirst), opcodes: opcodes.sort(largestFirst) };
});

interface Sized {
  readonly size: Amount;
}

function countColumn<Row>(title: string, count: (row: Row) => number): Column<Row> {
  return { title, className: "numeric", cell: (row) => formatCount(count(row)), sortKey: count };
}

function sizeColumns<Row extends Sized>({ sectionSizes }: ViewContext): Column<Row>[] {
  const total = totalBytes(sectionSizes);
  const share = ({ size }: Row) =>
    html`<span class="share">${formatShare(size.bytes, total)}</span><span class="meter" ${inlineStyle({ "--share": `${(100 * size.bytes) / total}%` })}></span>`;
  return [
    countColumn("Instructions", (row) => row.size.instructions),
    countColumn("Bytes", (row) => row.size.bytes),
    { title: "Share", cell: share },
  ];
}

function sections(context: ViewContext): TemplateResult {
  const rows = context.sectionSizes;
  return html`<section>
    <h2>Sections</h2>
    ${table<SectionSize>({
      label: "Sections",
      rows,
      columns: [
        { title: "Section", cell: (row) => sectionTitle(row.section) },
        ...sizeColumns(context),
      ],
    })}
  </section>`;
}

function stripping(context: ViewContext, { debug, debugConstants }: Statistics): TemplateResult {
  const saved = debug.reduce((sum, { size }) => sum + size.bytes, 0);
  const total = totalBytes(context.sectionSizes);
  if (saved === 0)
    return html`<section><h2>Debug information</h2><p>There is none to strip.</p></section>`;
  const deadConstants = html`Removing the constants that only it uses saves ${formatBytes(debugConstants.bytes)} more.`;
  return html`<section>
    <h2>Debug information</h2>
    ${table<DebugSize>({
      label: "Debug information",
      rows: debug,
      columns: [{ title: "Part", cell: (row) => DEBUG_TITLES[row.part] }, ...sizeColumns(context)],
    })}
    <p>
      Stripping it would save <strong>${formatCount(saved)} bytes (${formatShare(saved, total)})</strong>
      and leave ${formatBytes(total - saved)}. ${debugConstants.bytes > 0 ? deadConstants : nothing}
    </p>
  </section>`;
}

function functions(context: ViewContext, { functions: rows }: Statistics): TemplateResult {
  const { module, selection, actions } = context;
  const debugBytes = countColumn<FunctionSize>("Debug", (row) => row.debug.bytes);
  const hasDebug = rows.some((row) => row.debug.bytes > 0);
  return html`<section class="functions">
    <h2>Functions</h2>
    ${table<FunctionSize>({
      label: "Functions",
      rows,
      columns: [
        {
          title: "Function",
          cell: (row) => idLink(context, row.id),
          sortKey: (row) => module.peek.idName(row.id),
        },
        countColumn("Blocks", (row) => row.blocks),
        ...sizeColumns<FunctionSize>(context).toSpliced(-1, 0, ...(hasDebug ? [debugBytes] : [])),
      ],
      filterText: (row) => `%${module.peek.idName(row.id)} %${row.id}`,
      activate: (row) => actions.selectId(row.id),
      isSelected: (row) => row.id === selection.id,
    })}
  </section>`;
}

function opcodes(context: ViewContext, { opcodes: rows }: Statistics): TemplateResult {
  return html`<section>
    <h2>Opcodes</h2>
    ${table<OpcodeSize>({
      label: "Opcodes",
      rows,
      columns: [
        {
          title: "Opcode",
          cell: (row) => html`<span class="code opcode">${row.name}</span>`,
          sortKey: (row) => row.name,
        },
        {
          title: "First",
          className: "numeric",
          cell: (row) => instructionLink(context, row.first),
          sortKey: (row) => row.first,
        },
        ...sizeColumns(context),
      ],
      filterText: (row) => row.name,
      activate: (row) => context.actions.selectInstruction(row.first),
    })}
  </section>`;
}

export default {
  styles,
  render(context) {
    const answer = context.module.peek.statistics();
    if (!answer) return nothing;
    const statistics = sorted(answer);
    return html`<div class="stack padded">
      ${bareSizeBar(context.sectionSizes)}
      <div class="pair">${sections(context)}${stripping(context, statistics)}</div>
      <div class="pair">${functions(context, statistics)}${opcodes(context, statistics)}</div>
    </div>`;
  },
} satisfies View;
