import { html, nothing } from "lit";
import type { Descriptor } from "../../../pkg/spirv_inspector.js";
import type { DetailSection, ViewContext } from "../../element/view.ts";
import { facts } from "../../ui/blocks.ts";
import { idLink } from "../../ui/links.ts";
import { tableIfAny } from "../../ui/titled-table.ts";
import { blocksByType } from "./blocks.ts";
import { hostStructButtons } from "./host-struct.ts";
import { accessText, countText, formatText, rulesText, sizeText } from "./text.ts";

function descriptorFacts(context: ViewContext, descriptor: Descriptor): [string, unknown][] {
  const link = (id: number | null) => (id === null ? null : idLink(context, id));
  return [
    ["Bound at", `set ${descriptor.set}, binding ${descriptor.binding}`],
    ["Descriptor", html`<code class="enumerant">${descriptor.descriptorType}</code>`],
    ["Count", countText(descriptor)],
    ["Format", formatText(descriptor.image)],
    ["Attachment", descriptor.inputAttachmentIndex],
    ["Qualifiers", descriptor.qualifiers.join(", ") || null],
    ["Same binding as", link(descriptor.aliasOf)],
    ["Counter", link(descriptor.counterBuffer)],
    ["HLSL type", descriptor.userType],
    ["Semantic", descriptor.semantic],
  ];
}

function users(context: ViewContext): unknown {
  const rows = context.report.entryPoints.flatMap((entryPoint) =>
    entryPoint.uses
      .filter(({ id }) => id === context.selection.id)
      .map(({ access }) => ({ entryPoint, access })),
  );
  if (rows.length === 0) return html`<p class="muted">No entry point uses it.</p>`;
  return tableIfAny({
    label: "Entry points that use it",
    rows,
    columns: [
      {
        title: "Entry point",
        cell: ({ entryPoint }) => idLink(context, entryPoint.function, entryPoint.name),
      },
      { title: "Use", cell: ({ access }) => accessText(access) },
    ],
    filterText: ({ entryPoint, access }) => `${entryPoint.name} ${accessText(access)}`,
  });
}

/** What the host needs to know of a selected descriptor, push constant block or struct with offsets. */
export default {
  order: 20,
  render(context) {
    const { report, selection } = context;
    const isSelected = ({ id }: { id: number }) => id === selection.id;
    const descriptor = report.descriptors.find(isSelected);
    const variable = descriptor ?? report.pushConstants.find(isSelected);
    const block = variable?.block ?? blocksByType(context).get(selection.id);
    if (!variable && !block) return nothing;
    return html`<section>
      <h3>${variable ? "Resource" : "Layout"}</h3>
      ${facts([
        ...(descriptor ? descriptorFacts(context, descriptor) : []),
        ["Size", block && sizeText(block)],
        ["Rules", block && rulesText(block)],
      ])}
      ${block ? hostStructButtons(context, block) : nothing}${variable ? users(context) : nothing}
    </section>`;
  },
} satisfies DetailSection;
