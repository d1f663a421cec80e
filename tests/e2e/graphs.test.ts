import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { awkwardModules, computeShader, repeat } from "../../tools/lib/awkward.ts";
import { assertAccessible } from "../support/browser.ts";
import { fixture, largeModule, needsShared, shared } from "../support/files.ts";
import {
  canvas,
  isNodeInSight,
  node,
  nodes,
  overlaps,
  press,
  selectedNode,
  showsGraph,
} from "../support/graph.ts";
import { eventually, grid, openViewer, selectedRows, setAttributes } from "../support/viewer.ts";
import { assemble, Module } from "../support/wasm.ts";

const shapes = assemble(readFileSync(fixture("flow/shapes.spvasm"), "utf8"));

async function boxOf(target: Locator) {
  const box = await target.boundingBox();
  assert.ok(box);
  return box;
}

test("control flow marks the structure, and a click selects", async (t) => {
  const page = await openViewer(t, "view=graphs", shapes);
  await showsGraph(page, "Control flow of %main: 8 blocks");
  assert.deepEqual(await node(page, "%15").locator(".tag").allTextContents(), ["loop header"]);
  assert.deepEqual(await node(page, "%24").locator(".tag").allTextContents(), ["continue of %15"]);
  assert.deepEqual(await canvas(page).locator("text").allTextContents(), [
    "true",
    "false",
    "-1, 4294967296",
    "3",
    "default",
  ]);
  assert.equal(await canvas(page).locator(".edge.back").count(), 1);
  assert.equal(await overlaps(page), 0);

  await node(page, "%15").getByText("OpSLessThan").click();
  await page.getByRole("heading", { name: "%17" }).waitFor();
  await eventually(() => selectedNode(page).innerText(), /^%15/);
  await node(page, "%15").getByText("OpLoad").dblclick();
  await eventually(() => selectedRows(page), /%16 = OpLoad/);
});

test("data flow says so when the selection has none", async (t) => {
  const page = await openViewer(t, "view=graphs selection=%27", shapes);
  await press(page, "Data flow");
  await showsGraph(page, /^Data flow of %27/);
  await setAttributes(page, { selection: "#0" });
  await page.getByText("has no data flow").waitFor();
  await setAttributes(page, { selection: "%16" });
  await showsGraph(page, /^Data flow of %16/);
});

test("the graph follows the selection and the list of functions", async (t) => {
  const page = await openViewer(t, "view=graphs selection=%74", shapes);
  await showsGraph(page, "Control flow of %70: 3 blocks");
  await setAttributes(page, { selection: "%27" });
  await showsGraph(page, "Control flow of %main: 8 blocks");
  assert.ok(await isNodeInSight(node(page, "%26")));
  await setAttributes(page, { selection: "%11" });
  await eventually(() => isNodeInSight(node(page, "%11")), true);

  await page.keyboard.press("Escape");
  if ((await grid(page, "Functions").count()) === 0) await press(page, "Functions");
  await grid(page, "Functions").getByText("60", { exact: true }).click();
  await showsGraph(page, "Control flow of %60: 4 blocks");
});

test("data flow and the call graph lead on by a double click", async (t) => {
  const page = await openViewer(t, "view=graphs selection=%27", shapes);
  await press(page, "Data flow");
  await showsGraph(page, "Data flow of %27: 7 instructions");
  await node(page, "%25").click();
  await page.getByRole("heading", { name: "%25" }).waitFor();
  await showsGraph(page, /of %27/);
  await node(page, "%16").dblclick();
  await showsGraph(page, /^Data flow of %16/);
  await node(page, "%17").waitFor();
  await assertAccessible(page);

  await press(page, "Call graph");
  await showsGraph(page, "Call graph: 4 functions");
  await assertAccessible(page);
  await node(page, "%40").dblclick();
  await showsGraph(page, "Control flow of %40: 3 blocks");
});

test("a graph pans and zooms", async (t) => {
  const page = await openViewer(t, "view=graphs", shapes);
  const entry = node(page, "%11");
  const start = await boxOf(entry);
  await press(page, "Zoom in");
  const zoomed = await boxOf(entry);
  assert.equal((zoomed.width / start.width).toFixed(2), "1.25");

  const header = await boxOf(node(page, "%15"));
  const [x, y] = [header.x + 20, header.y + 20];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 60, { steps: 3 });
  await page.mouse.up();
  assert.equal(Math.round(zoomed.y - (await boxOf(entry)).y), 60);
  assert.equal(await selectedNode(page).count(), 0, "a drag is no click");

  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await eventually(async () => (await boxOf(entry)).width > zoomed.width, true);
  await press(page, "Fit");
  for (const each of await nodes(page).all()) assert.ok(await isNodeInSight(each));
});

test("the keyboard reaches every node and selects it", async (t) => {
  const page = await openViewer(t, "view=graphs", shapes);
  await canvas(page).focus();
  const visited = new Set<string | null>();
  for (let step = 0; step < 8; step++) {
    visited.add(await canvas(page).getAttribute("aria-activedescendant"));
    assert.ok(await isNodeInSight(canvas(page).locator(".active")));
    await page.keyboard.press("ArrowRight");
  }
  assert.equal(visited.size, 8);
  for (const key of ["Home", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("heading", { name: "%15" }).waitFor();
  await page.keyboard.press("Shift+Enter");
  await eventually(() => selectedRows(page), /%15 = OpLabel/);
});

test("a long block unfolds", async (t) => {
  const body = repeat(30, (index) => `%${100 + index} = OpNot %uint %one`);
  const page = await openViewer(t, "view=graphs", assemble(computeShader({ body })));
  await nodes(page).getByText("20 more").click();
  await eventually(() => nodes(page).getByText("OpNot").count(), 30);
  await page.keyboard.press("f");
  await eventually(() => nodes(page).getByText("OpNot").count(), 10);
});

test("dagre is downloaded only with the Graphs view", async (t) => {
  const page = await openViewer(t, "", shapes);
  const hasDagre = () =>
    page.evaluate(async () => {
      const urls = performance.getEntriesByType("resource").map(({ name }) => name);
      const scripts = urls
        .filter((url) => url.endsWith(".js"))
        .map(async (url) => (await fetch(url)).text());
      return (await Promise.all(scripts)).some((script) => script.includes("network-simplex"));
    });
  assert.equal(await hasDagre(), false);
  await page.getByRole("tab", { name: "Graphs" }).click();
  await showsGraph(page, /8 blocks/);
  assert.equal(await hasDagre(), true);
});

test("a kernel's blocks are drawn, in whatever order they stand", needsShared, async (t) => {
  const page = await openViewer(
    t,
    "view=graphs selection=%18",
    readFileSync(shared("corpus/opencl/reduce.O2.spv")),
  );
  await showsGraph(page, /: 9 blocks$/);
  // The loop's merge block comes before its header in the file.
  const [merge, header] = [
    await boxOf(nodes(page).filter({ hasText: "merge of %26" })),
    await boxOf(node(page, "%26")),
  ];
  assert.ok(merge.y > header.y);

  // The entry point is a wrapper that has no name of its own.
  await press(page, "Call graph");
  await node(page, "%reduce\\w*").getByText("entry reduce").waitFor();
});

test("awkward shapes are drawn up to the limit", async (t) => {
  const modules = awkwardModules(assemble, 2000);
  for (const shape of ["nested selections", "a wide switch"]) {
    const page = await openViewer(t, "view=graphs", modules.get(shape));
    for (const count of [60, 120, 180]) {
      await showsGraph(page, new RegExp(`: ${count} of`));
      await press(page, "Show more");
    }
    await showsGraph(page, /: 200 of .* No more fit/);
    assert.equal(await overlaps(page), 0, shape);
  }
});

test(
  "the 10 MB function shows the neighbourhood of the selection, which expands",
  needsShared,
  async (t) => {
    const bytes = readFileSync(largeModule("10mb"));
    const { functions, instructionCount } = new Module(bytes).report();
    const blocks = functions[0]?.blockCount.toLocaleString("en");
    const page = await openViewer(t, `view=graphs selection=#${instructionCount >> 1}`, bytes);
    await showsGraph(page, `Control flow of %main: 60 of ${blocks} blocks`);
    assert.ok(await isNodeInSight(selectedNode(page)));
    await canvas(page).locator(".expand").last().click();
    await showsGraph(page, /: 72 of/);

    await setAttributes(page, { selection: `#${instructionCount - 3}` });
    await selectedNode(page).getByText("exit", { exact: true }).waitFor();
    await press(page, "Data flow");
    await showsGraph(page, /^Data flow of #\d+: 2\d instructions$/);
    await press(page, "Show more");
    await showsGraph(page, /: 48 instructions$/);
  },
);

test(
  "the 50 MB module shows a part of its call graph, and any function",
  needsShared,
  async (t) => {
    const page = await openViewer(t, "view=graphs", readFileSync(largeModule("50mb")));
    await showsGraph(page, "Control flow of %main: 1 block");
    await press(page, "Call graph");
    await showsGraph(page, "Call graph: 60 of 2,001 functions");
    await page.getByRole("searchbox", { name: "Filter functions" }).fill("stage_1999");
    await grid(page, "Functions").getByText("stage_1999").click();
    await eventually(() => selectedNode(page).innerText(), /^%stage_1999/);
    await press(page, "Control flow");
    await showsGraph(page, /^Control flow of %stage_1999/);
  },
);
