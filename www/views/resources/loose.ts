/** OpenGL's uniforms, and resources that lack a set or a binding. */
import type { LooseResource } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { idLink, typeLink } from "../../ui/links.ts";
import { titledTable } from "../../ui/titled-table.ts";
import { resourcesOf } from "./resources.ts";
import { accessText, commaList } from "./text.ts";

function locationText({ location, locationCount }: LooseResource): string | false {
  if (location === null) return false;
  return locationCount > 1
    ? `locations ${location} to ${location + locationCount - 1}`
    : `location ${location}`;
}

/** Only OpenGL does without a set, and then a location may stand in for the binding. */
function addressText(resource: LooseResource): string {
  const { set, binding, location } = resource;
  return commaList([
    locationText(resource),
    set !== null && `set ${set}`,
    binding === null ? location === null && "no binding" : `binding ${binding}`,
  ]);
}

export function looseTable(context: ViewContext): unknown {
  const { looseResources, uses } = resourcesOf(context);
  const hasLocations = looseResources.some(({ location }) => location !== null);
  return titledTable({
    label: hasLocations ? "Uniforms" : "Resources with no set or binding",
    rows: looseResources,
    columns: [
      { title: "At", cell: addressText, sortKey: ({ location }) => location ?? -1 },
      { title: "Name", cell: ({ id, name }) => idLink(context, id, name) },
      { title: "Type", cell: ({ typeId }) => typeLink(context, typeId) },
      { title: "Use", cell: ({ id }) => accessText(uses.get(id)?.access) },
      {
        title: "Notes",
        className: "muted",
        cell: ({ descriptorType, initialValue }) =>
          commaList([
            descriptorType !== "UNKNOWN" && descriptorType,
            initialValue && `initially ${initialValue}`,
          ]),
      },
    ],
    filterText: (row) => `${row.name ?? ""} ${addressText(row)}`,
    isSelected: ({ id }) => id === context.selection.id,
    activate: ({ id }) => context.actions.selectId(id),
  });
}
