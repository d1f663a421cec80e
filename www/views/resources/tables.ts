/** The tables of descriptors, push constants and heaps. */
import { html, nothing, type TemplateResult } from "lit";
import type { Access, Descriptor } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { plural } from "../../ui/format.ts";
import { idLink, instructionLink, typeLink } from "../../ui/links.ts";
import { chosenEntryPoints, oncePerReport } from "../../ui/once-per-report.ts";
import { titledTable } from "../../ui/titled-table.ts";
import { resourcesOf } from "./resources.ts";
import { accessText, commaList, countText, formatText, sizeText } from "./text.ts";

function useText(context: ViewContext, id: number): string {
  const use = resourcesOf(context).uses.get(id);
  const users =
    use && chosenEntryPoints(context).length > 1 && plural(use.entryPointCount, "entry point");
  return `${accessText(use?.access)}${users ? ` in ${users}` : ""}`;
}

function useCell(access: Access | undefined, text = accessText(access)): TemplateResult {
  return html`<span class=${access ? "" : "muted"}>${text}</span>`;
}

function notes(context: ViewContext, descriptor: Descriptor): unknown {
  const { block, image, inputAttachmentIndex, qualifiers, userType, aliasOf, counterBuffer } =
    descriptor;
  const text = commaList([
    block && sizeText(block),
    formatText(image),
    inputAttachmentIndex !== null && `attachment ${inputAttachmentIndex}`,
    ...qualifiers,
    userType,
  ]);
  const link = (role: string, id: number | null) =>
    id === null ? [] : html`${role} ${idLink(context, id)}`;
  const parts = [
    text || [],
    link("same binding as", aliasOf),
    link("counter", counterBuffer),
  ].flat();
  return parts.map((part, index) => [index === 0 ? "" : ", ", part]);
}

export function descriptorTable(context: ViewContext): unknown {
  const { module, selection, actions } = context;
  const { descriptors, uses } = resourcesOf(context);
  const typeText = ({ typeId }: Descriptor) =>
    typeId === null ? "" : module.peek.typeText(typeId);
  return titledTable({
    label: "Descriptors",
    rows: descriptors,
    columns: [
      { title: "Set", className: "numeric", cell: ({ set }) => set, sortKey: ({ set }) => set },
      {
        title: "Binding",
        className: "numeric",
        cell: ({ binding }) => binding,
        sortKey: ({ binding }) => binding,
      },
      {
        title: "Name",
        cell: ({ id, name }) => idLink(context, id, name),
        sortKey: ({ name }) => name ?? "",
      },
      {
        title: "Descriptor type",
        className: "code enumerant",
        cell: ({ descriptorType }) => descriptorType,
        sortKey: ({ descriptorType }) => descriptorType,
      },
      { title: "Count", className: "numeric", cell: countText },
      {
        title: "Type",
        cell: ({ typeId }) => (typeId === null ? "untyped" : typeLink(context, typeId)),
      },
      { title: "Use", cell: ({ id }) => useCell(uses.get(id)?.access, useText(context, id)) },
      { title: "Notes", className: "muted", cell: (row) => notes(context, row) },
    ],
    filterText: (row) =>
      `${row.set}.${row.binding} ${row.name ?? ""} ${row.descriptorType} ${typeText(row)} ${useText(context, row.id)}`,
    isSelected: ({ id }) => id === selection.id,
    activate: ({ id }) => actions.selectId(id),
  });
}

const pushConstantRanges = oncePerReport((context) =>
  chosenEntryPoints(context).flatMap(
    ({ pushConstant: id, pushConstantRange: range, ...entryPoint }) =>
      id === null || range === null ? [] : { ...range, id, entryPoint },
  ),
);

export function pushConstantTable(context: ViewContext): unknown {
  return titledTable({
    label: "Push constant ranges",
    rows: pushConstantRanges(context),
    columns: [
      { title: "Offset", className: "numeric", cell: ({ offset }) => offset },
      {
        title: "Size",
        className: "numeric",
        cell: ({ size }) => size,
        sortKey: ({ size }) => size,
      },
      { title: "Stage", cell: ({ entryPoint }) => entryPoint.executionModel },
      {
        title: "Entry point",
        cell: ({ entryPoint }) => idLink(context, entryPoint.function, entryPoint.name),
      },
      { title: "Variable", cell: ({ id }) => idLink(context, id) },
    ],
    filterText: ({ entryPoint }) => `${entryPoint.name} ${entryPoint.executionModel}`,
    activate: ({ id }) => context.actions.selectId(id),
  });
}

export function heapTable(context: ViewContext): unknown {
  return titledTable({
    label: "Descriptor heaps",
    rows: resourcesOf(context).heapViews,
    columns: [
      { title: "Heap", cell: ({ heap }) => idLink(context, heap.id, heap.name ?? heap.builtIn) },
      { title: "Element", className: "numeric", cell: ({ view }) => view.index ?? "dynamic" },
      { title: "Stride", className: "numeric", cell: ({ view }) => view.stride ?? "the device's" },
      {
        title: "Descriptor type",
        className: "code enumerant",
        cell: ({ view }) => view.descriptorType,
      },
      { title: "Type", cell: ({ view }) => typeLink(context, view.block?.typeId ?? view.typeId) },
      { title: "Use", cell: ({ access }) => useCell(access) },
      { title: "First at", cell: ({ view }) => instructionLink(context, view.instruction) },
    ],
    filterText: ({ heap, view }) => `${heap.name ?? ""} ${heap.builtIn} ${view.descriptorType}`,
  });
}

export function unlistedNote(context: ViewContext): unknown {
  const count = resourcesOf(context).unlistedCount;
  if (count === 0) return nothing;
  return html`<p class="muted">
    Not listed: ${plural(count, "resource")} that this entry point does not use.
    <button type="button" class="link" @click=${() => context.actions.chooseEntryPoint(null)}>Show all</button>
  </p>`;
}
