import { css, html, type TemplateResult } from "lit";
import type { Block } from "../../../pkg/spirv_inspector.js";
import type { View, ViewContext } from "../../element/view.ts";
import { idLink } from "../../ui/links.ts";
import { chosenEntryPoints, oncePerReport, type ReportContext } from "../../ui/once-per-report.ts";
import { titledTable } from "../../ui/titled-table.ts";
import { workgroupMemoryText, workgroupSizeText } from "../interface/workgroup.ts";
import { blocksByType } from "../resources/blocks.ts";
import { countText, sizeText } from "../resources/text.ts";
import { settings } from "./settings.ts";

/** Something that specialization can change, as it is now. */
interface Outcome {
  readonly what: string;
  readonly id: number;
  readonly name: string | null;
  readonly value: string;
}

const styles = css`
  .stack { max-width: 80em; }
  p { overflow-wrap: anywhere; }
  spirv-list input[type="text"] { width: 14em; max-width: none; min-height: 0; padding-block: 0; }
  spirv-list input[aria-invalid="true"] { border-color: var(--error); outline-color: var(--error); }
`;

/** The blocks that hold an array of specializable length, at any depth. */
function specializableBlocks(context: ReportContext): Block[] {
  const blocks = blocksByType(context);
  const found = new Map<number | null, Block>();
  // A struct is declared after those that it holds.
  for (const block of context.report.list("types").flatMap(({ id }) => blocks.get(id) ?? [])) {
    const follows = block.members.some(
      ({ arrays, structId }) => found.has(structId) || arrays.some((level) => level.specializable),
    );
    if (follows) found.set(block.typeId, block);
  }
  return [...found.values()];
}

function blockText(block: Block): string {
  const warning = block.fits.length === 0 ? ", and its offsets fit no layout rule" : "";
  return `${sizeText(block)}${warning}`;
}

const outcomesOf = oncePerReport((context): Outcome[] => {
  const { descriptors, specConstants } = context.report;
  const settable = new Set(specConstants.map(({ id }) => id));
  const outcome = (what: string, id: number, name: string | null, value: string | null) =>
    value === null ? [] : [{ what, id, name, value }];
  return [
    ...chosenEntryPoints(context).flatMap((it) => [
      ...outcome("Workgroup size", it.function, it.name, workgroupSizeText(it)),
      ...outcome("Workgroup memory", it.function, it.name, workgroupMemoryText(it)),
    ]),
    ...descriptors
      .filter(({ countSpecializable }) => countSpecializable)
      .flatMap((it) =>
        outcome(
          "Descriptor count",
          it.id,
          it.name,
          countText({ ...it, countSpecializable: false }),
        ),
      ),
    ...specializableBlocks(context).flatMap((it) =>
      outcome("Block size", it.typeId, it.name, blockText(it)),
    ),
    ...context.report
      .list("constants")
      .filter(({ id, specializable }) => specializable && !settable.has(id))
      .flatMap((it) => outcome("Constant", it.id, it.name, it.value)),
  ];
});

function render(context: ViewContext): TemplateResult {
  const outcomes = titledTable({
    label: "With these values",
    rows: outcomesOf(context),
    columns: [
      { title: "What", cell: ({ what }) => what },
      { title: "Of", cell: ({ id, name }) => idLink(context, id, name) },
      { title: "Is", cell: ({ value }) => value },
    ],
    filterText: ({ what, id, name }) => `${what} %${id} ${name ?? ""}`,
  });
  return html`<div class="stack padded">${settings(context)}${outcomes}</div>`;
}

export default { styles, render } satisfies View;
