import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BUDGET_BYTES,
  FIRST_VIEWS,
  firstViewDownloads,
  totalBytes,
} from "../../tools/lib/first-view.ts";
import { sharedBrowser } from "../support/browser.ts";

for (const [form, view] of FIRST_VIEWS) {
  test(`the first view stays within the download budget: ${view}, ${form}`, async (t) => {
    const downloads = await firstViewDownloads(await sharedBrowser(), form, view);
    const total = totalBytes(downloads);
    t.diagnostic(`${total} bytes gzipped in ${downloads.length} files`);
    assert.ok(downloads.some(({ path }) => path.endsWith(".wasm")));
    assert.ok(total <= BUDGET_BYTES, `${total} bytes: ${JSON.stringify(downloads, null, 2)}`);
  });
}
