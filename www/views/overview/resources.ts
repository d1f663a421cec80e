import { html, nothing } from "lit";
import type { Block } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { plural } from "../../ui/format.ts";
import { idLink, typeLink } from "../../ui/links.ts";
import { oncePerReport } from "../../ui/once-per-report.ts";
import { table } from "../../ui/table.ts";
import { section, viewLink } from "./section.ts";

/** A descriptor, or a block of push constants, which has no set or binding. */
interface Resource {
  readonly id: number;
  readonly name: string | null;
  readonly set?: number;
  readonly binding?: number;
  readonly kind: string;
  readonly block: Block | null;
  readonly typeId: number | null;
}

const usedResources = oncePerReport(({ report, entryPoint }): Resource[] => {
  const chosen = entryPoint === null ? undefined : report.entryPoints[entryPoint];
  const used = chosen && new Set([...chosen.descriptors, chosen.pushConstant]);
  const descriptors = report.descriptors
    .map((descriptor) => ({
      ...descriptor,
      kind: descriptor.descriptorType.toLowerCase().replaceAll("_", " ").replace(/ khr$/, ""),
    }))
    .sort((a, b) => a.set - b.set || a.binding - b.binding);
  const pushConstants = report.pushConstants.map((variable) => ({
    ...variable,
    kind: "push constants",
    typeId: variable.block.typeId,
  }));
  return [...descriptors, ...pushConstants].filter(({ id }) => used?.has(id) ?? true);
});

/** A block without an instance name goes by that of its struct. */
function title({ name, block }: Resource): string | null | undefined {
  return name ?? block?.name;
}

function contents(context: ViewContext, { typeId, block }: Resource): unknown {
  const size = block?.size
    ? html`<span class="muted">, ${plural(block.size, "byte")}</span>`
    : nothing;
  return [typeId === null ? "untyped" : typeLink(context, typeId), size];
}

export function resources(context: ViewContext): unknown {
  const rows = usedResources(context);
  if (rows.length === 0) return nothing;
  const list = table({
    label: "Resources",
    rows,
    columns: [
      { title: "Set", className: "numeric", cell: (row) => row.set },
      { title: "Binding", className: "numeric", cell: (row) => row.binding },
      { title: "Name", cell: (row) => idLink(context, row.id, title(row)) },
      { title: "Kind", className: "optional", cell: (row) => row.kind },
      { title: "Type", cell: (row) => contents(context, row) },
    ],
    filterText: (row) => `${title(row) ?? ""} ${row.kind} set ${row.set} binding ${row.binding}`,
    activate: ({ id }) => context.actions.selectId(id),
  });
  return section("Resources", list, viewLink(context, "resources", "Layouts"));
}
