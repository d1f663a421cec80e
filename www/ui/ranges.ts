import type { InstructionRange } from "../../pkg/spirv_inspector.js";

/** Instructions in any order, as rising ranges that do not touch. */
export function rangesOf(instructions: Iterable<number>): InstructionRange[] {
  const ranges: InstructionRange[] = [];
  for (const index of Uint32Array.from(instructions).sort()) {
    const last = ranges.at(-1);
    if (last && index <= last.end) last.end = index + 1;
    else ranges.push({ start: index, end: index + 1 });
  }
  return ranges;
}

/** Whether any of instructions `first` up to but not including `after` lies in `ranges`, which rise. */
export function isWithin(
  ranges: readonly InstructionRange[],
  first: number,
  after = first + 1,
): boolean {
  return (ranges.find(({ end }) => first < end)?.start ?? Infinity) < after;
}
