import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { computeShader } from "../../tools/lib/awkward.ts";
import { assertAccessible, drop, openPage, screenshot } from "../support/browser.ts";
import { comparedPair, listedFiles, showsFile } from "../support/page.ts";
import { eventually, grid, heard, openHost, selectedRows } from "../support/viewer.ts";
import { assemble, disassemble } from "../support/wasm.ts";

const TEXT = computeShader({ body: "%sum = OpIAdd %uint %one %one ; the last value" });

const editor = (page: Page) => page.getByRole("textbox", { name: "Assembly" });
const status = (page: Page) => page.locator("spirv-editor").getByRole("status");
const listing = (page: Page) => grid(page, "Instructions");

/** Starts a line below the last value. */
async function typeLine(page: Page, text: string): Promise<void> {
  await editor(page).locator(".cm-line", { hasText: "OpIAdd" }).first().click();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText(text);
}

test("an edit shows in the views, leaves the original to compare with, and exports", async (t) => {
  const page = await openPage(t, { path: "/?view=instructions" });
  await drop(page, { "a.comp.spv": assemble(TEXT) });
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await showsFile(page, "a.comp (edited).spvasm");
  await eventually(() => status(page).innerText(), "No problems");
  await typeLine(page, "%bits = OpBitCount %uint %uint_1");
  await listing(page).getByText("OpBitCount").waitFor();
  await editor(page).getByText("OpReturn").click();
  await eventually(() => selectedRows(page), /OpReturn/);

  await page.getByRole("button", { name: "Export", exact: true }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Binary module" }).click();
  assert.equal((await download).suggestedFilename(), "a.comp (edited).spv");
  const binary = readFileSync(await (await download).path());
  assert.equal(binary.readUint32LE(0), 0x07230203);
  assert.match(disassemble(binary), /OpBitCount/);

  await page.getByRole("button", { name: "What changed" }).click();
  await page.getByText("0 changed, 1 added, 0 removed").waitFor();
  assert.deepEqual(await comparedPair(page), ["a.comp.spv", "a.comp (edited).spvasm"]);
});

test("mistakes show on their lines, and a reload keeps text that does not assemble", async (t) => {
  const page = await openPage(t, { path: "/?view=instructions" });
  await drop(page, { "a.spvasm": TEXT });
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await editor(page).getByText("; the last value").waitFor();
  await typeLine(page, "%wrong = OpFNegate %uint %one");
  await eventually(() => status(page).innerText(), "1 error");
  await editor(page).locator("[data-findings*='result type']", { hasText: "%wrong" }).waitFor();
  await assertAccessible(page);
  await screenshot(page, "editor");

  await typeLine(page, "%typo = OpBitCont %uint %one");
  await status(page).getByText("Did you mean OpBitCount?").waitFor();
  await listing(page).getByText("OpFNegate", { exact: true }).waitFor();
  // The text is stored a moment after it is checked.
  await eventually(async () => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await status(other).getByText(/error/).waitFor();
    return status(other)
      .innerText()
      .finally(() => other.close());
  }, /1 syntax error/);
  assert.equal(await listedFiles(page).count(), 2);
});

test("an editable viewer is a playground under the strict policy, with completion", async (t) => {
  const tag = `<spirv-inspector editable view="instructions"><pre>${TEXT}</pre></spirv-inspector>`;
  const page = await openHost(t, tag);
  await heard(page, "spirv-load");
  await typeLine(page, "%bits = ");
  await page.keyboard.type("OpBitCou");
  await page.getByRole("option", { name: /^OpBitCount/ }).click();
  await page.keyboard.type(" %uint %su");
  await page.getByRole("option", { name: /^%sum/ }).click();
  await listing(page)
    .getByRole("row")
    .filter({ hasText: /OpBitCount.*%sum/ })
    .waitFor();
  assert.match(await editor(page).innerText(), /%uint %sum\n\s*OpReturn/);
  await screenshot(page, "playground");

  await page.getByRole("button", { name: "Reset" }).click();
  await listing(page).getByText("OpBitCount").waitFor({ state: "detached" });
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), []);
});
