/** A stage's inputs or outputs: a table beside a grid of their locations. */
import { html, nothing } from "lit";
import type { StageVariable } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { idLink, typeLink } from "../../ui/links.ts";
import { remembered } from "../../ui/remembered.ts";
import { type Strip, stripKey, stripMap } from "../../ui/strip-map.ts";
import { tableIfAny } from "../../ui/titled-table.ts";
import { commaList } from "../resources/text.ts";

const COMPONENTS = ["x", "y", "z", "w"];
/** Devices have 32 or so. The table lists variables at any location. */
const DRAWN_LOCATIONS = 256;

interface Row {
  readonly variable: StageVariable;
  readonly name: string;
  /** Its index among the rows. */
  readonly colour: number;
}

/** What each component of one location holds. */
interface Slot {
  readonly location: number;
  readonly index: number;
  readonly holders: (Row | undefined)[];
}

function nameOf({ id, name, element, member, builtIn }: StageVariable): string {
  if (member === null) return name ?? builtIn ?? `%${id}`;
  return `${name ?? builtIn ?? `_m${member}`}${element === null ? "" : ` (element ${element})`}`;
}

/** By location, with the built-ins last. */
const rowsOf = remembered((variables: readonly StageVariable[]): Row[] => {
  const rank = ({ location }: StageVariable) => location ?? Number.MAX_SAFE_INTEGER;
  return variables
    .toSorted((a, b) => rank(a) - rank(b) || a.component - b.component)
    .map((variable, colour) => ({ variable, name: nameOf(variable), colour }));
});

const slotsOf = remembered((rows: readonly Row[]): Slot[] => {
  const slots = new Map<string, Slot>();
  for (const row of rows) {
    const { location: first, locationCount, component, componentCount } = row.variable;
    if (first === null) continue;
    const index = row.variable.index ?? 0;
    const locationsPerVector = Math.ceil(componentCount / COMPONENTS.length) || 1;
    for (
      let location = first;
      location < Math.min(first + locationCount, DRAWN_LOCATIONS);
      location++
    ) {
      const key = `${location} ${index}`;
      const slot = slots.get(key) ?? { location, index, holders: COMPONENTS.map(() => undefined) };
      const componentsBefore = ((location - first) % locationsPerVector) * COMPONENTS.length;
      slot.holders.fill(row, component, component + componentCount - componentsBefore);
      slots.set(key, slot);
    }
  }
  return [...slots.values()].sort((a, b) => a.location - b.location || a.index - b.index);
});

function stripsOf({ holders }: Slot): Strip[] {
  const starts = [...holders.keys()].filter(
    (cell) => cell === 0 || holders[cell] !== holders[cell - 1],
  );
  return starts.map((start, index) => ({
    cells: (starts[index + 1] ?? holders.length) - start,
    label: holders[start]?.name ?? "free",
    colour: holders[start]?.colour ?? null,
  }));
}

function locationGrid(label: string, rows: readonly Row[]): unknown {
  const slots = slotsOf(rows);
  if (slots.length === 0) return nothing;
  return stripMap({
    label: `Locations of ${label.toLowerCase()}`,
    rowTitle: "Location",
    ruler: COMPONENTS,
    cellsPerRow: COMPONENTS.length,
    count: slots.length,
    row: (index) => {
      const slot = slots[index] as Slot;
      return {
        heading: `${slot.location}${slot.index ? `, index ${slot.index}` : ""}`,
        strips: stripsOf(slot),
      };
    },
  });
}

function locationText({ builtIn, location, locationCount }: StageVariable): string {
  if (location === null) return builtIn ?? "none";
  return locationCount > 1 ? `${location}–${location + locationCount - 1}` : String(location);
}

function notes(variable: StageVariable): string {
  const { component, index, arrayed, arrayLength, perPrimitive } = variable;
  const each = `per ${perPrimitive ? "primitive" : "vertex"}`;
  return commaList([
    variable.format,
    component && `component ${component}`,
    index && `index ${index}`,
    ...variable.interpolation,
    arrayed ? `${each}${arrayLength === null ? "" : ` [${arrayLength}]`}` : perPrimitive && each,
    variable.patch && "per patch",
    variable.semantic,
    !variable.used && "unused",
  ]);
}

export function stageVariables(
  context: ViewContext,
  label: string,
  variables: readonly StageVariable[],
): unknown {
  if (variables.length === 0) return nothing;
  const rows = rowsOf(variables);
  const list = tableIfAny({
    label,
    rows,
    columns: [
      {
        title: "Location",
        cell: ({ variable, colour }) =>
          variable.builtIn === null
            ? [stripKey(colour), locationText(variable)]
            : html`<code class="enumerant">${variable.builtIn}</code>`,
      },
      {
        title: "Name",
        cell: ({ variable, name }) =>
          idLink(context, variable.id, variable.member === null ? variable.name : name),
      },
      { title: "Type", cell: ({ variable }) => typeLink(context, variable.typeId) },
      { title: "Notes", className: "muted", cell: ({ variable }) => notes(variable) },
    ],
    filterText: ({ variable, name }) => `${name} ${locationText(variable)} ${notes(variable)}`,
    activate: ({ variable }) => context.actions.selectId(variable.id),
  });
  return html`<section><h3>${label}</h3><div class="beside">${list}${locationGrid(label, rows)}</div></section>`;
}
