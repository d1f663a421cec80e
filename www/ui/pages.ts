import { watch } from "../engine/watched.ts";

const PAGE_ROWS = 64;

/**
 * Rows `start` up to but not including `end`, of a list that the engine serves. `peek` is asked for
 * whole pages, also for the one before and the one after, so that scrolling finds its rows waiting.
 */
export function rowsInPages<Row>(
  peek: (start: number, end: number) => readonly Row[] | undefined,
  start: number,
  end: number,
): Row[] {
  const page = (index: number) => peek(index * PAGE_ROWS, (index + 1) * PAGE_ROWS) ?? [];
  const [first, after] = [Math.floor(start / PAGE_ROWS), Math.ceil(end / PAGE_ROWS)];
  const rows = Array.from({ length: after - first }, (_, index) =>
    page(first + index),
  ).flat() as Row[];
  watch(undefined, () => [page(after), page(Math.max(0, first - 1))]);
  return rows.slice(start - first * PAGE_ROWS, end - first * PAGE_ROWS);
}
