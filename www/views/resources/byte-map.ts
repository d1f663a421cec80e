/** Draws a block byte by byte. Each row is worked out when it is shown, so a block can be any size. */
import type { TemplateResult } from "lit";
import type { Block, BlockMember } from "../../../pkg/spirv_inspector.js";
import { type Strip, stripMap } from "../../ui/strip-map.ts";
import { type BlocksByType, memberName } from "./blocks.ts";
import { openEnd } from "./text.ts";

const ROW_BYTES = 16;
const RULER = ["+0", "+4", "+8", "+12"];
/** How many elements of a runtime array are drawn. */
const OPEN_ELEMENTS = 2;
/** A longer path loses its start. */
const PATH_LENGTH = 200;
/** Offsets are 32-bit numbers. */
const MAX_BYTES = 2 ** 32;

/** What holds a byte, and how many bytes from there on it holds. */
interface Run {
  readonly length: number;
  /** `null` for padding. */
  readonly path: string | null;
}

type IndexedMember = readonly [index: number, member: BlockMember];

const sortedMembers = new WeakMap<Block, readonly IndexedMember[]>();

/** The last member that starts at or before `offset`, and where the next one starts. */
function memberAt(
  block: Block,
  offset: number,
): { found?: IndexedMember | undefined; next: number } {
  const members =
    sortedMembers.get(block) ??
    [...block.members.entries()].sort(([, a], [, b]) => a.offset - b.offset);
  sortedMembers.set(block, members);
  let [low, high] = [0, members.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((members[middle] as IndexedMember)[1].offset <= offset) low = middle + 1;
    else high = middle;
  }
  return { found: members[low - 1], next: members[low]?.[1].offset ?? Infinity };
}

/** Goes down through members, arrays and matrices to the scalar or vector that holds a byte. */
function runAt(blocks: BlocksByType, outermost: Block, byte: number): Run {
  let [block, offset, length, path] = [outermost, byte, Infinity, ""];
  for (;;) {
    const { found, next } = memberAt(block, offset);
    length = Math.min(length, next - offset);
    if (!found) return { length, path: null };
    const [index, member] = found;
    const { arrays, matrix, elementSize } = member;
    offset -= member.offset;
    path = (path + memberName(member, index)).slice(-PATH_LENGTH);
    if (offset >= member.size && arrays[0]?.length !== null) return { length, path: null };
    for (const [level, { stride }] of [...arrays, ...(matrix ? [matrix] : [])].entries()) {
      if (!stride) return { length: Math.min(length, member.size || Infinity), path };
      if (level === arrays.length && offset >= elementSize) return { length, path: null };
      const element = Math.floor(offset / stride);
      path += level === arrays.length && matrix?.rowMajor ? ` row ${element}` : `[${element}]`;
      offset %= stride;
      length = Math.min(length, stride - offset);
    }
    const dataSize = matrix?.vectorSize ?? elementSize;
    if (offset >= dataSize) return { length, path: null };
    length = Math.min(length, dataSize - offset);
    const nested = blocks.get(member.structId);
    if (!nested) return { length, path };
    [block, path] = [nested, `${path}.`];
  }
}

function stripsOfRow(blocks: BlocksByType, block: Block, start: number, end: number): Strip[] {
  const strips: Strip[] = [];
  for (let byte = start; byte < end; ) {
    const { length, path } = runAt(blocks, block, byte);
    const cells = Math.min(length, end - byte);
    const colour = path === null ? null : (memberAt(block, byte).found?.[0] ?? 0);
    const before = colour === null && strips.at(-1)?.colour === null ? strips.pop() : undefined;
    strips.push({ cells: cells + (before?.cells ?? 0), label: path ?? "padding", colour });
    byte += cells;
  }
  return strips;
}

/** `marked` is the offset of a byte to bring into sight. */
export function byteMap(blocks: BlocksByType, block: Block, marked: number | null): TemplateResult {
  const size = Math.min(block.size + OPEN_ELEMENTS * (openEnd(block)?.stride ?? 0), MAX_BYTES);
  return stripMap({
    label: "Byte map",
    rowTitle: "Byte",
    ruler: RULER,
    cellsPerRow: ROW_BYTES,
    count: Math.ceil(size / ROW_BYTES),
    row: (index) => {
      const start = index * ROW_BYTES;
      const strips = stripsOfRow(blocks, block, start, Math.min(start + ROW_BYTES, size));
      return { heading: String(start), strips };
    },
    current: marked === null ? null : Math.floor(marked / ROW_BYTES),
  });
}
