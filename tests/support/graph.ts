/** Ways to read and steer the Graphs view. */
import type { Locator, Page } from "playwright-core";
import { eventually } from "./viewer.ts";

export function canvas(page: Page): Locator {
  return page.getByRole("tabpanel").getByRole("listbox");
}

export function nodes(page: Page): Locator {
  return canvas(page).getByRole("option");
}

/** The node whose text starts with these words: `%15`, `OpStore %7`. */
export function node(page: Page, start: string): Locator {
  return nodes(page).filter({ hasText: new RegExp(`^\\s*${start}\\s`) });
}

export function selectedNode(page: Page): Locator {
  return canvas(page).getByRole("option", { selected: true });
}

/** Waits until the line under the graph reads like this. */
export async function showsGraph(page: Page, caption: string | RegExp): Promise<void> {
  const status = page.locator("spirv-graphs .footer").getByRole("status");
  await eventually(() => status.innerText(), caption);
  await eventually(() => canvas(page).getAttribute("aria-busy"), "false");
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Whether all of a node lies within the part of the graph that can be seen. */
export function isNodeInSight(target: Locator): Promise<boolean> {
  return target.evaluate((element) => {
    const box = element.getBoundingClientRect();
    const frame = (element.closest("spirv-graph") as Element).getBoundingClientRect();
    return (
      box.top >= frame.top &&
      box.bottom <= frame.bottom &&
      box.left >= frame.left &&
      box.right <= frame.right
    );
  });
}

/** How many pairs of nodes cover each other. */
export function overlaps(page: Page): Promise<number> {
  return nodes(page).evaluateAll((elements) => {
    const boxes = elements.map((element) => element.getBoundingClientRect());
    const meet = (a: DOMRect, b: DOMRect) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.flatMap((a, index) => boxes.slice(index + 1).filter((b) => meet(a, b))).length;
  });
}
