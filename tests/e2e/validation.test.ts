import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { example } from "../support/files.ts";
import {
  eventually,
  faulty,
  grid,
  heard,
  openViewer,
  rowTexts,
  setAttributes,
} from "../support/viewer.ts";

const verdict = (page: Page) => () => page.locator("button.verdict").innerText();
const underlined = (page: Page, within: string) => () =>
  page.locator(`${within} :is(button, span).has-error`).allInnerTexts();

test("a viewer says that it has not validated until it is asked", async (t) => {
  const page = await openViewer(t, "", readFileSync(example("raymarch.frag.spv")));
  assert.equal(await verdict(page)(), "Not validated");
  assert.doesNotMatch(await page.getByRole("tabpanel").innerText(), /Valid for|Runs/);
  await page.getByRole("button", { name: "Validate", exact: true }).click();
  const [result] = await heard(page, "spirv-validate");
  assert.deepEqual([result?.valid, result?.environment], [true, "vulkan1.0"]);
  await page.getByRole("heading", { name: "Valid for Vulkan 1.0." }).waitFor();
});

test("the environment can be changed, and an unknown one is named", async (t) => {
  const page = await openViewer(t, "validate", readFileSync(example("path.rgen.spv")));
  await heard(page, "spirv-validate");
  await page.getByLabel("Environment").first().selectOption("Vulkan 1.0");
  await page.getByRole("heading", { name: /^Not valid for Vulkan 1\.0/ }).waitFor();
  assert.equal(await page.locator("spirv-inspector").getAttribute("validate"), "vulkan1.0");
  await setAttributes(page, { validate: "metal" });
  await page.getByText(/"metal" is not an environment/).waitFor();
  assert.equal(await verdict(page)(), "Not validated");
});

test("Problems groups, filters and copies the findings", async (t) => {
  const context = { permissions: ["clipboard-read", "clipboard-write"] };
  const page = await openViewer(t, "validate", faulty, { context });
  await eventually(verdict(page), "3 errors");
  assert.doesNotMatch(await page.getByRole("tabpanel").innerText(), /Runs/);
  await page.locator("button.verdict").click();
  const groups = () => page.locator("#panel summary .badge").allInnerTexts();
  await eventually(groups, ["2", "1"]);
  await page.getByRole("searchbox", { name: "Filter problems" }).fill("opiadd");
  await eventually(groups, ["1"]);
  await page.getByRole("button", { name: "Copy" }).click();
  await eventually(
    () => page.evaluate("navigator.clipboard.readText()"),
    /^error\[[a-z-]+\]: OpIAdd .*\n {2}--> faulty\.frag:4, #22, byte 0x1a4\n/,
  );
});

test("a group's sentence covers all the rules with its code", async (t) => {
  const page = await openViewer(
    t,
    "validate view=problems",
    readFileSync(example("decal.frag.spv")),
  );
  const heading = page.locator("#panel summary", { hasText: "interpolation" });
  await eventually(() => heading.innerText(), /is interpolated as its type and stage allow/);
});

test("a finding shows on its operand, on its source line and in the detail pane", async (t) => {
  const page = await openViewer(
    t,
    "validate view=source beside=instructions selection=#22",
    faulty,
  );
  const marked = () => rowTexts(grid(page, "Source lines"), ".has-error");
  await eventually(async () => (await marked()).map((row) => row[0]), ["3", "4"]);
  await page.locator("#details .finding", { hasText: "OpIAdd" }).waitFor();
  await eventually(underlined(page, "#details .box"), ["%one"]);
  await eventually(underlined(page, "#beside"), ["%one", "%one", "%two"]);
});
