import assert from "node:assert/strict";
import { test } from "node:test";
import { awkwardModules } from "../../tools/lib/awkward.ts";
import {
  eventually,
  forEachView,
  grid,
  isInSight,
  openViewer,
  rowTexts,
} from "../support/viewer.ts";
import { assemble } from "../support/wasm.ts";

const COUNT = 20_000;
/** A view that drew an element for each item would have more. */
const MAX_ELEMENTS = COUNT / 3;

const modules = awkwardModules(assemble, COUNT);

for (const shape of [
  "descriptors",
  "decorations on one id",
  "entry points on a deep call chain",
  "cyclic types and calls",
]) {
  test(`with ${shape}, every view draws only what is in sight`, async (t) => {
    const page = await openViewer(t, "selection=%1", modules.get(shape));
    await forEachView(page, async (title) => {
      const elements = await page
        .locator("#panel")
        .evaluate((panel) => panel.parentElement?.querySelectorAll("*").length ?? 0);
      assert.ok(elements > 0 && elements < MAX_ELEMENTS, `${title} has ${elements} elements`);
    });
  });
}

test("a long table filters, and reaches its last row", async (t) => {
  const page = await openViewer(t, "view=types", modules.get("types"));
  const types = grid(page, "Types");
  await types.press("End");
  await eventually(async () => (await rowTexts(types)).at(-1), /uint\[20000\]$/);
  assert.ok(await isInSight(types.getByRole("row").last()));
  await page.getByRole("searchbox", { name: "Filter types" }).fill("[12345]");
  await eventually(() => rowTexts(types), /^%\d+ OpTypeArray uint\[12345\]$/);
});
