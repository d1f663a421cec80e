/** clspv's reflection instructions in words. */
import { html, nothing } from "lit";
import type { ClspvProperty, LiteralSampler } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { copyButton } from "../../ui/copy-button.ts";
import { plural } from "../../ui/format.ts";
import { idLink, instructionLink } from "../../ui/links.ts";
import { titledTable } from "../../ui/titled-table.ts";
import { commaList } from "../resources/text.ts";

/** Longer data and formats are cut in a row. Their instruction has all of it. */
const SHOWN_CHARACTERS = 64;
const HEX_DIGITS_PER_BYTE = 2;

function cut(text: string): string {
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

function samplerText({ normalized, addressingMode, filterMode }: LiteralSampler): string {
  return `${normalized ? "normalized" : "unnormalized"} coordinates, ${addressingMode}, ${filterMode}`;
}

/** Where the host puts it, and how large it is. */
export function propertyText(property: ClspvProperty): string {
  const { set, binding, offset, size, specIds, objectOffset, bufferSize, printfId, argumentSizes } =
    property;
  return commaList([
    set !== null && `set ${set}, binding ${binding}`,
    offset !== null && `offset ${offset}`,
    size !== null && `${plural(size, "byte")}${specIds.length > 0 ? " for each element" : ""}`,
    specIds.length > 0 && `SpecId ${specIds.join(", ")}`,
    objectOffset !== null && `points to offset ${objectOffset}`,
    bufferSize !== null && `buffer of ${plural(bufferSize, "byte")}`,
    printfId !== null && `id ${printfId}`,
    argumentSizes.length > 0 && `arguments of ${cut(argumentSizes.join(", "))} bytes`,
    property.sampler && samplerText(property.sampler),
  ]);
}

function value(context: ViewContext, { format, data, variable }: ClspvProperty): unknown {
  if (format !== null) return html`<code class="string">${JSON.stringify(cut(format))}</code>`;
  if (variable !== null) return idLink(context, variable);
  if (data === null) return nothing;
  return html`${copyButton(`Copy ${plural(data.length / HEX_DIGITS_PER_BYTE, "byte")}`, () => data)}
    <code class="number">${cut(data)}</code>`;
}

export function propertyTable(
  context: ViewContext,
  label: string,
  rows: readonly ClspvProperty[],
  level: 2 | 3,
): unknown {
  const details = (row: ClspvProperty) =>
    commaList([row.ordinal !== null && `argument ${row.ordinal}`, propertyText(row)]);
  return titledTable(
    {
      label,
      rows,
      columns: [
        {
          title: "Kind",
          cell: ({ instruction, kind }) => instructionLink(context, instruction, kind),
          sortKey: ({ kind }) => kind,
        },
        { title: "Details", cell: (row) => html`${details(row)} ${value(context, row)}` },
      ],
      filterText: (row) => `${row.kind} ${details(row)} ${row.format ?? ""}`,
    },
    level,
  );
}
