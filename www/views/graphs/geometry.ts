export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Its point is its centre. */
export type Box = Point & Size;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

/** The same with x and y swapped, so that a graph that runs sideways can be treated as one that runs down. */
export function transposed({ x, y, width, height }: Box): Box {
  return { x: y, y: x, width: height, height: width };
}
