import { html, nothing, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import type { EdgeKind, GraphEdge } from "../../../pkg/spirv_inspector.js";
import type { Layout, Route } from "./layout.ts";

const SWAP_AXES = "matrix(0 1 1 0 0 0)";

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

function drawnEdge(route: Route, isSideways: boolean, current?: number): SVGTemplateResult {
  const { edge, line, head, labelAt, isRouted } = route;
  const classes = [
    edge.kind,
    edge.isBack && "back",
    !isRouted && "behind",
    (edge.from === current || edge.to === current) && "current",
  ];
  return svg`<g class="edge ${classes.filter(Boolean).join(" ")}">
    <g transform=${isSideways ? SWAP_AXES : nothing}><path class="line" d=${line}></path><path class="head" d=${head}></path></g>
    ${labelAt ? svg`<text x=${labelAt.x} y=${labelAt.y}>${edge.label}</text>` : nothing}
  </g>`;
}

/** The edges of the `current` node stand out. */
export function drawnEdges(
  { routes, width, height, isSideways }: Layout,
  current?: number,
): TemplateResult {
  return html`<svg aria-hidden="true" width=${width} height=${height}>${routes.map((route) => drawnEdge(route, isSideways, current))}</svg>`;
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
