import type { DecorationSummary } from "../../../pkg/spirv_inspector.js";
import type { Outline } from "../../engine/report.ts";
import { oncePerReport } from "../../ui/once-per-report.ts";

/** A target with more decorations takes several rows. */
const DECORATIONS_PER_ROW = 8;

/** An id, or one member of it, with its decorations in file order. */
export interface Target {
  readonly id: number;
  readonly member: number | null;
  /** Its name, or else `_m` and its index. Empty for the id itself. */
  readonly memberName: string;
  /** The type of the member, variable or constant. */
  readonly typeId: number | null;
  readonly decorations: DecorationSummary[];
}

function groupByTarget(report: Outline): Target[] {
  const types = new Map(report.list("types").map((type) => [type.id, type]));
  const values = [...report.list("variables"), ...report.list("constants")];
  const valueTypes = new Map(values.map(({ id, typeId }) => [id, typeId]));
  const newTarget = (id: number, member: number | null): Target => ({
    id,
    member,
    memberName: member === null ? "" : (types.get(id)?.memberNames[member] ?? `_m${member}`),
    typeId: (member === null ? valueTypes.get(id) : types.get(id)?.parts[member]) ?? null,
    decorations: [],
  });

  const targets: Target[] = [];
  for (const decoration of report.list("decorations")) {
    const { target: id, member } = decoration;
    const last = targets.at(-1);
    const goesOn =
      last?.id === id && last.member === member && last.decorations.length < DECORATIONS_PER_ROW;
    if (!goesOn) targets.push(newTarget(id, member));
    targets.at(-1)?.decorations.push(decoration);
  }
  for (const { decorations } of targets) decorations.sort((a, b) => a.instruction - b.instruction);
  return targets;
}

export const targetsOf = oncePerReport(({ report }) => groupByTarget(report));
