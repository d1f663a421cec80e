import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { largeModule, needsShared } from "../support/files.ts";
import {
  eventually,
  forEachView,
  grid,
  heard,
  isInSight,
  openViewer,
  rowTexts,
  selectedRows,
} from "../support/viewer.ts";
import { inWorkers, spyOnWasm } from "../support/wasm-spy.ts";

const HEADER_BYTES = 20;
const OP_LOOP_MERGE = 246;

/** Walks the word counts, so that the expected values owe nothing to the code under test. */
function census(bytes: Buffer) {
  let [count, loops, last] = [0, 0, 0];
  for (
    let offset = HEADER_BYTES;
    offset < bytes.length;
    offset += 4 * bytes.readUInt16LE(offset + 2)
  ) {
    last = offset;
    count += 1;
    if (bytes.readUInt16LE(offset) === OP_LOOP_MERGE) loops += 1;
  }
  return { count, loops, lastRow: `${count - 1} 0x${last.toString(16)} OpFunctionEnd` };
}

for (const size of ["10mb", "50mb"] as const) {
  test(
    `the ${size} module scrolls to its last row, searches and shows every view`,
    needsShared,
    async (t) => {
      const bytes = readFileSync(largeModule(size));
      const { count, loops, lastRow } = census(bytes);
      const page = await openViewer(t, "view=instructions", bytes);
      const listing = grid(page, "Instructions");
      const lastDrawn = async () => (await rowTexts(listing)).at(-1);

      await listing.evaluate((list) => list.scrollTo(0, list.scrollHeight));
      await eventually(lastDrawn, lastRow);
      assert.ok(await isInSight(listing.getByRole("row").last()));
      assert.ok((await rowTexts(listing)).length < 100);

      // The wheel moves by rows on screen, though the scroll bar is scaled.
      await listing.hover();
      await page.mouse.wheel(0, -600);
      await eventually(async () => (await lastDrawn()) === lastRow, false);
      assert.ok(count - Number.parseInt((await lastDrawn()) ?? "", 10) < 40);
      await listing.press("Home");
      await eventually(async () => (await rowTexts(listing))[1], /^0 0x14 OpCapability/);

      const box = page.getByRole("searchbox", { name: "Search instructions" });
      await box.fill("loopmerge");
      await eventually(
        () => page.locator("spirv-search").getByRole("status").textContent(),
        `1 of ${loops.toLocaleString("en")}`,
      );
      const middle = Math.floor(count / 2);
      await box.fill(`#${middle}`);
      await eventually(() => selectedRows(page), new RegExp(`^${middle} `));
      assert.ok(await isInSight(listing.getByRole("row", { selected: true })));

      await forEachView(page, async (title) => {
        assert.doesNotMatch(await page.locator("#panel").innerText(), /cannot be shown/, title);
      });
    },
  );
}

test("wasm memory stays under 2.5 times the 10 MB module", needsShared, async (t) => {
  const bytes = readFileSync(largeModule("10mb"));
  const page = await openViewer(t, "view=instructions selection=%v4float", bytes);
  await spyOnWasm(page);
  await heard(page, "spirv-load");
  await grid(page, "Uses").waitFor();
  const sizes = await inWorkers<number>(page, "wasmSpy.memory.buffer.byteLength");
  const memory = sizes.reduce((sum, size) => sum + size);
  const ratio = memory / bytes.length;
  t.diagnostic(`wasm memory is ${ratio.toFixed(2)} times the file: ${sizes.join(" + ")} bytes`);
  assert.ok(ratio > 1 && ratio < 2.5, `it is ${ratio} times`);
});
