import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible } from "../support/browser.ts";
import {
  eventually,
  faulty,
  grid,
  heard,
  openHost,
  openViewer,
  rowTexts,
  selectedRows,
  setAttributes,
  tour,
} from "../support/viewer.ts";

const shown = (page: Page) => () =>
  page
    .locator("#panel, #beside")
    .filter({ visible: true })
    .evaluateAll((panes) => panes.map((pane) => pane.getAttribute("data-view")));
const pointed = (page: Page, list: string) => async () =>
  (await rowTexts(grid(page, list), ".pointed")).map((row) => Number.parseInt(row, 10));
const narrow = { context: { viewport: { width: 360, height: 740 } } };

test("two views share the selection, and pointing lights the counterpart", async (t) => {
  const page = await openViewer(t, "view=source beside=instructions", faulty);
  const line = grid(page, "Source lines").getByRole("row", { name: "1.0 + 1.0" });
  await line.hover();
  await eventually(async () => (await pointed(page, "Instructions")()).slice(0, 2), [22, 23]);
  await grid(page, "Instructions").getByRole("row", { name: "OpStore %colour %one" }).hover();
  await eventually(pointed(page, "Source lines"), [3]);
  await page.mouse.move(0, 0);
  await eventually(pointed(page, "Source lines"), []);

  await line.click();
  await eventually(() => selectedRows(page), /OpIAdd/);
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await eventually(() => rowTexts(grid(page, "Instructions"), ".highlighted"), []);
});

test("the second view opens, changes sides and closes, and a link to it stays in it", async (t) => {
  const page = await openViewer(t, "view=types");
  await page.getByRole("button", { name: "Split" }).click();
  await eventually(shown(page), ["types", "instructions"]);
  await setAttributes(page, { selection: "%clear" });
  await page.locator("#details").getByRole("button", { name: "#73" }).click();
  await eventually(() => selectedRows(page), /%clear = OpFunction/);
  assert.deepEqual(await shown(page)(), ["types", "instructions"]);

  await page.getByRole("tab", { name: "Instructions" }).click();
  await eventually(shown(page), ["instructions", "types"]);
  await page.getByLabel("Second view", { exact: true }).selectOption("Decorations");
  await eventually(shown(page), ["instructions", "decorations"]);
  await page.getByRole("button", { name: "Close the second view" }).click();
  await eventually(shown(page), ["instructions"]);
  assert.deepEqual(
    (await heard(page, "spirv-navigate")).map(({ beside }) => beside),
    ["instructions", "instructions", "types", "decorations", ""],
  );
});

test("the splitter moves by pointer and by key", async (t) => {
  const page = await openViewer(t, "view=types beside=instructions");
  const splitter = page.getByRole("separator");
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(388, 300);
  await page.mouse.up();
  await splitter.press("ArrowRight");
  assert.equal(await splitter.getAttribute("aria-valuenow"), "35");
  const width = async (pane: string) => (await page.locator(pane).boundingBox())?.width ?? 0;
  assert.equal(((await width("#panel")) / (await width(".sides"))).toFixed(2), "0.35");
  assert.equal(Number((await heard(page, "spirv-change")).at(-1)?.split).toFixed(2), "0.35");
});

test("a narrow viewer shows one view, and one row of tabs with the rest in a menu", async (t) => {
  const page = await openViewer(t, "view=types beside=instructions selection=%clear", tour, narrow);
  assert.deepEqual(await shown(page)(), ["types"]);
  const tops = await page
    .getByRole("tab")
    .evaluateAll((tabs) => tabs.map((tab) => tab.getBoundingClientRect().top));
  assert.equal(new Set(tops).size, 1);
  await page.getByRole("button", { name: "More" }).click();
  await page.getByRole("group", { name: "More views" }).getByText("Statistics").click();
  await eventually(shown(page), ["statistics"]);
  await page.getByRole("tab", { name: "Statistics" }).press("g");
  await eventually(shown(page), ["instructions"]);
});

test("a viewer with no set height has one row above its content until its tools are wanted", async (t) => {
  const page = await openHost(
    t,
    '<spirv-inspector src="tour.spv" view="instructions"></spirv-inspector>',
  );
  await heard(page, "spirv-load");
  const top = async (part: string) => (await page.locator(part).boundingBox())?.y ?? 0;
  const isBare = async () => (await top("#panel spirv-list")) - (await top(".frame")) < 40;
  assert.ok(await isBare());
  await page.getByRole("tab", { name: "Instructions" }).press("/");
  await eventually(isBare, false);
  await page.getByRole("button", { name: "Tools" }).click();
  await page.getByRole("button", { name: "Export" }).waitFor();
});

test("an id tells its type and value on hover, and a new name holds in both views", async (t) => {
  const page = await openViewer(t, "view=types beside=instructions selection=%one", faulty);
  const link = grid(page, "Instructions").getByRole("button", { name: "%two" }).first();
  await link.hover();
  await eventually(() => link.getAttribute("title"), /int = 2/);

  await page.getByRole("button", { name: "Rename" }).click();
  await page.getByLabel("New name").fill("unity");
  await page.keyboard.press("Enter");
  await eventually(() => selectedRows(page), /%unity = OpConstant/);
  await eventually(() => rowTexts(grid(page, "Constants")), /unity float/);
  const [change] = await heard(page, "spirv-change");
  assert.deepEqual(Object.values(change?.names ?? {}), ["unity"]);
});

test("a snippet shows no error about what it leaves out", async (t) => {
  const page = await openHost(
    t,
    "<spirv-inspector snippet validate>%sum = OpFAdd %float %a %b</spirv-inspector>",
  );
  await heard(page, "spirv-load");
  assert.deepEqual(await page.getByRole("tab").allInnerTexts(), ["Instructions"]);
  await eventually(() => rowTexts(grid(page, "Instructions")), /%sum = OpFAdd %float %a %b$/);
  assert.equal(await page.locator(".error, .has-error").filter({ visible: true }).count(), 0);
});

test("at 360 px, Right steps over a hidden column and brings its link into sight", async (t) => {
  const page = await openViewer(t, "view=decorations", tour, narrow);
  const list = grid(page, "Decorations");
  await list
    .locator("tbody tr:has(td.optional button)")
    .first()
    .click({ position: { x: 2, y: 2 } });
  for (let step = 0; step < 2; step++) await page.keyboard.press("ArrowRight");
  const box = await list.locator("td:last-child :focus").boundingBox();
  assert.ok(box && box.x >= 0 && box.x + box.width <= 360);
});

test("Decorations can be filtered by type", async (t) => {
  const page = await openViewer(t, "view=decorations");
  await page.getByRole("searchbox").fill("vec4");
  const rows = () => rowTexts(grid(page, "Decorations"));
  await eventually(async () => (await rows()).every((row) => row.includes("vec4")), true);
  assert.notDeepEqual(await rows(), []);
});

test("the detail pane starts at its top for each selection", async (t) => {
  const page = await openViewer(t, "selection=%v4float", tour, narrow);
  const details = page.locator("#details");
  const scrollDown = () =>
    details.evaluate((pane) => {
      pane.scrollTo(0, 60);
      return pane.scrollTop;
    });
  // The pane is too short to scroll until the uses have come.
  await eventually(scrollDown, 60);
  await setAttributes(page, { selection: "%float" });
  await eventually(() => details.evaluate((pane) => pane.scrollTop), 0);
});
