// Parts of the page are downloaded when they are first used, and by then the network may be gone.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { computeShader } from "../../tools/lib/awkward.ts";
import { openPage } from "../support/browser.ts";
import { showsFile } from "../support/page.ts";
import { assemble } from "../support/wasm.ts";

const options = {
  files: { "/a.spv": assemble(computeShader({})) },
  expectedErrors: /ERR_FAILED|Failed to fetch/,
};

const complains = (page: Page, part: RegExp) => page.getByRole("alert").getByText(part).waitFor();

async function isAlive(page: Page): Promise<void> {
  await page.getByRole("tab", { name: "Instructions" }).click();
  await page.getByRole("grid", { name: "Instructions" }).getByText("OpReturn").waitFor();
}

test("without the editor, the page says so once and goes on", async (t) => {
  const page = await openPage(t, { ...options, path: "/?src=a.spv" });
  await page.route("**/editor-*.js", (route) => route.abort());
  await page.evaluate("complaints = 0; addEventListener('spirv-error', () => complaints++)");
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await complains(page, /editor-/);
  await page.getByRole("button", { name: "Valid", exact: true }).waitFor();
  assert.equal(await page.evaluate("complaints"), 1);
  await isAlive(page);
});

test("without the part that examines files, a linked module still shows", async (t) => {
  const page = await openPage(t, options);
  await page.route("**/services-*.js", (route) => route.abort());
  await page.goto(new URL("/?src=a.spv", page.url()).href);
  await complains(page, /services-/);
  await showsFile(page, "a.spv");
  await isAlive(page);
});
