import type { Block, BlockMember } from "../../../pkg/spirv_inspector.js";
import type { Outline } from "../../engine/report.ts";
import { oncePerReport } from "../../ui/once-per-report.ts";

export type BlocksByType = ReadonlyMap<number | null, Block>;

function allBlocks({ descriptors, pushConstants, heaps, layouts }: Outline): Block[] {
  const holders = [...descriptors, ...pushConstants, ...heaps.flatMap(({ views }) => views)];
  return [...holders.flatMap(({ block }) => block ?? []), ...layouts];
}

export const blocksByType = oncePerReport(
  ({ report }): BlocksByType => new Map(allBlocks(report).map((block) => [block.typeId, block])),
);

export function memberName({ name }: BlockMember, index: number): string {
  return name ?? `_m${index}`;
}
