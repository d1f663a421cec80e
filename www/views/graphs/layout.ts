import { Graph as LayoutGraph, layout as runDagre } from "@dagrejs/dagre";
import type { GraphEdge } from "../../../pkg/spirv_inspector.js";
import { type Curve, curveBetween, loopAt } from "./curves.ts";
import { type Box, type Point, type Size, transposed } from "./geometry.ts";

/**
 * dagre's time grows with the number of layers that all edges cross together. Past this many, the
 * longest edges are not routed but pass behind the nodes.
 */
const MAX_CROSSED_LAYERS = 700;
const SPACING = { nodesep: 28, edgesep: 16, ranksep: 44, marginx: 24, marginy: 24 };
/** Of the font size. */
const CHARACTER_WIDTH = 0.62;

/** In a graph that runs sideways, its curve has x and y swapped. */
export interface Route extends Curve {
  readonly edge: GraphEdge;
  /** An edge that is not routed has none. */
  readonly labelAt: Point | undefined;
  /** Whether it goes round the nodes in its way, and not behind them. */
  readonly isRouted: boolean;
}

export interface Layout extends Size {
  readonly isSideways: boolean;
  readonly boxes: ReadonlyMap<number, Box>;
  readonly routes: readonly Route[];
}

export interface LayoutOptions {
  /** Left to right, in place of top to bottom. */
  readonly isSideways: boolean;
  readonly fontSize: number;
}

/** The earlier and the later end. A back edge is turned round, so that loops run with the flow. */
function ends({ from, to, isBack }: GraphEdge): [number, number] {
  return isBack ? [to, from] : [from, to];
}

/** Each node's layer, roughly as dagre will choose it. */
function estimateLayers(edges: readonly GraphEdge[], nodeCount: number): (node: number) => number {
  const pairs = edges.map(ends).filter(([earlier, later]) => earlier !== later);
  const layers = new Map<number, number>();
  const layerOf = (node: number) => layers.get(node) ?? 0;
  for (let round = 0; round < nodeCount; round++) {
    for (const [earlier, later] of pairs)
      layers.set(later, Math.max(layerOf(later), layerOf(earlier) + 1));
  }
  // A node that nothing leads to stands just before its first successor.
  for (const [earlier, later] of pairs.filter(([earlier]) => !layers.has(earlier))) {
    layers.set(earlier, Math.min(layers.get(earlier) ?? Infinity, layerOf(later) - 1));
  }
  return layerOf;
}

function affordableEdges(edges: readonly GraphEdge[], nodeCount: number): Set<GraphEdge> {
  const layerOf = estimateLayers(edges, nodeCount);
  const length = ({ from, to }: GraphEdge) => Math.max(1, Math.abs(layerOf(to) - layerOf(from)));
  const affordable = new Set<GraphEdge>();
  let crossed = 0;
  for (const edge of edges.toSorted((a, b) => length(a) - length(b))) {
    crossed += length(edge);
    if (crossed <= MAX_CROSSED_LAYERS) affordable.add(edge);
  }
  return affordable;
}

export function layOut(
  sizes: ReadonlyMap<number, Size>,
  edges: readonly GraphEdge[],
  { isSideways, fontSize }: LayoutOptions,
): Layout {
  const graph = new LayoutGraph({ multigraph: true });
  graph.setGraph({ ...SPACING, rankdir: isSideways ? "LR" : "TB" });
  for (const [node, size] of sizes) graph.setNode(String(node), { ...size });
  const nameOf = (edge: GraphEdge) => {
    const [earlier, later] = ends(edge);
    return { v: String(earlier), w: String(later), name: String(edge.from) };
  };
  const affordable = affordableEdges(edges, sizes.size);
  for (const edge of edges.filter((edge) => affordable.has(edge))) {
    const label = { width: edge.label.length * fontSize * CHARACTER_WIDTH, height: fontSize };
    graph.setEdge(nameOf(edge), edge.label ? { ...label, labelpos: "c" } : {});
  }
  runDagre(graph);

  const boxOf = (node: number): Box => graph.node(String(node));
  const upright = (box: Box) => (isSideways ? transposed(box) : box);
  const route = (edge: GraphEdge): Route => {
    const routed: (Point & { points: Point[] }) | undefined = graph.edge(nameOf(edge));
    const bends = (routed?.points.slice(1, -1) ?? []).map(({ x, y }) =>
      isSideways ? { x: y, y: x } : { x, y },
    );
    const [from, to] = [upright(boxOf(edge.from)), upright(boxOf(edge.to))];
    const curve =
      edge.from === edge.to
        ? loopAt(from)
        : curveBetween(from, edge.isBack ? bends.reverse() : bends, to);
    return {
      ...curve,
      edge,
      labelAt: edge.label ? routed : undefined,
      isRouted: routed !== undefined,
    };
  };
  const { width, height }: Size = graph.graph();
  const boxes = new Map([...sizes.keys()].map((node) => [node, boxOf(node)]));
  return { width, height, isSideways, boxes, routes: edges.map(route) };
}
