import { html, nothing, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import type { EdgeKind, GraphEdge } from "../../../pkg/spirv_inspector.js";
import type { Point } from "./geometry.ts";
import type { Layout, Route } from "./layout.ts";

const ARROWHEAD = "M0 0l-9 -4v8z";

/** The other kinds explain themselves. */
const MEANINGS: Partial<Record<EdgeKind | "back", string>> = {
  value: "operand",
  memory: "through memory",
  back: "closes a cycle",
  merge: "to merge block",
  continue: "to continue target",
};

/** Whether the edge only declares structure: control does not pass along it. */
export function isStructural({ kind }: GraphEdge): boolean {
  return kind === "merge" || kind === "continue";
}

/** A smooth line that is drawn towards the inner points, and meets the outer ones. */
function curve(points: readonly Point[]): string {
  const step = ({ x, y }: Point, index: number) => {
    const next = points[index + 1];
    if (index === 0) return `M${x} ${y}`;
    return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
  };
  return points.map(step).join("");
}

function arrowhead(points: readonly Point[]): unknown {
  const [from, to] = points.slice(-2);
  if (!from || !to) return nothing;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg`<path class="head" d=${ARROWHEAD} transform="translate(${to.x} ${to.y}) rotate(${degrees})"></path>`;
}

function drawnEdge(
  { edge, points, labelAt, isStraight }: Route,
  current?: number,
): SVGTemplateResult {
  const classes = [
    edge.kind,
    edge.isBack && "back",
    isStraight && "straight",
    (edge.from === current || edge.to === current) && "current",
  ];
  return svg`<g class="edge ${classes.filter(Boolean).join(" ")}">
    <path class="line" d=${curve(points)}></path>${arrowhead(points)}
    ${labelAt ? svg`<text x=${labelAt.x} y=${labelAt.y}>${edge.label}</text>` : nothing}
  </g>`;
}

/** The edges of the `current` node stand out. */
export function drawnEdges({ routes, width, height }: Layout, current?: number): TemplateResult {
  return html`<svg aria-hidden="true" width=${width} height=${height}>${routes.map((route) => drawnEdge(route, current))}</svg>`;
}

/** Explains the kinds of line that these edges have. */
export function legend(edges: readonly GraphEdge[]): TemplateResult[] {
  const present = new Set<string>(edges.map(({ kind, isBack }) => (isBack ? "back" : kind)));
  return Object.entries(MEANINGS)
    .filter(([kind]) => present.has(kind))
    .map(
      ([kind, meaning]) =>
        html`<span><svg aria-hidden="true" width="24" height="8" class="edge ${kind}"><path class="line" d="M0 4h24"></path></svg> ${meaning}</span>`,
    );
}
