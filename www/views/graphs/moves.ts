import type { Box } from "./geometry.ts";
import type { Layout } from "./layout.ts";

/** The step of each arrow key, on the screen. */
export const ARROWS: Readonly<Record<string, { x: number; y: number } | undefined>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/**
 * The node that a key leads to. Arrows along the flow follow the nearest edge. Those across it go
 * through all nodes, layer by layer.
 */
export function nodeAfterKey(layout: Layout, from: number, key: string): number | undefined {
  const [along, across] = layout.isSideways ? (["x", "y"] as const) : (["y", "x"] as const);
  const at = (node: number) => layout.boxes.get(node) as Box;
  const inOrder = [...layout.boxes.keys()].sort(
    (a, b) => at(a)[along] - at(b)[along] || at(a)[across] - at(b)[across],
  );
  if (key === "Home" || key === "End") return inOrder.at(key === "Home" ? 0 : -1);
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  if (arrow[across] !== 0) return inOrder[inOrder.indexOf(from) + arrow[across]] ?? from;

  const ahead = (node: number) => (at(node)[along] - at(from)[along]) * arrow[along];
  const aside = (node: number) => Math.abs(at(node)[across] - at(from)[across]);
  const neighbours = layout.routes
    .map(({ edge }) => (edge.from === from ? edge.to : edge.to === from ? edge.from : from))
    .filter((node) => ahead(node) > 0);
  return neighbours.sort((a, b) => ahead(a) - ahead(b) || aside(a) - aside(b))[0] ?? from;
}
