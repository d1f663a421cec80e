/** The shapes of edges in a graph that runs down, as SVG paths. */
import { type Box, clamp, type Point } from "./geometry.ts";

const ARROW = { length: 8, halfWidth: 4 };
/** How far off a side's middle an edge meets it, as a share of how far off it comes from. */
const PORT_SPREAD = 0.4;
const CORNER_MARGIN = 6;
const LOOP = { reach: 36, halfGap: 6 };

export interface Curve {
  readonly line: string;
  readonly head: string;
}

/** Where an edge meets the top or the bottom of a box. */
function port(box: Box, towards: Point): Point {
  const reach = box.width / 2 - CORNER_MARGIN;
  return {
    x: box.x + clamp((towards.x - box.x) * PORT_SPREAD, -reach, reach),
    y: box.y + (towards.y < box.y ? -box.height : box.height) / 2,
  };
}

/** It leaves, passes each of `bends` and arrives upright. */
export function curveBetween(from: Box, bends: readonly Point[], to: Box): Curve {
  const start = port(from, bends[0] ?? to);
  const tip = port(to, bends.at(-1) ?? from);
  const base = { x: tip.x, y: tip.y + Math.sign(tip.y - to.y) * ARROW.length };
  const step = ({ x, y }: Point, index: number) => {
    const last = bends[index - 1] ?? start;
    return `C${last.x} ${(last.y + y) / 2} ${x} ${(last.y + y) / 2} ${x} ${y}`;
  };
  return {
    line: `M${start.x} ${start.y}${[...bends, base].map(step).join("")}`,
    head: `M${tip.x} ${tip.y}L${base.x - ARROW.halfWidth} ${base.y}h${2 * ARROW.halfWidth}z`,
  };
}

/** From a box to itself, on its right. */
export function loopAt({ x, y, width }: Box): Curve {
  const { reach, halfGap } = LOOP;
  const side = x + width / 2;
  return {
    line: `M${side} ${y + halfGap}c${reach} ${2 * halfGap} ${reach} ${-2 * halfGap} ${ARROW.length} ${-2 * halfGap}`,
    head: `M${side} ${y - halfGap}l${ARROW.length} ${-ARROW.halfWidth}v${2 * ARROW.halfWidth}z`,
  };
}
