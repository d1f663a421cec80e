import assert from "node:assert/strict";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { computeShader, repeat } from "../../tools/lib/awkward.ts";
import {
  assertAccessible,
  drop,
  openPage,
  type PageOptions,
  screenshot,
} from "../support/browser.ts";
import { scratchFolder } from "../support/files.ts";
import { comparedPair, exampleBytes, showPageView, showsFile, showsTab } from "../support/page.ts";
import { eventually, grid, isInSight, rowTexts, selectedRows } from "../support/viewer.ts";
import { assemble, disassemble } from "../support/wasm.ts";

const original = exampleBytes("mesh.frag.spv");
const text = disassemble(original);
const edited = assemble(text.replace("Binding 1", "Binding 7").replace("OpFAdd", "OpFSub"));

async function compare(
  t: TestContext,
  before: Uint8Array,
  after: Uint8Array,
  options?: PageOptions,
): Promise<Page> {
  const page = await openPage(t, options);
  await drop(page, { "old.spv": before });
  await showsFile(page, "old.spv");
  await drop(page, { "new.spv": after });
  await showsFile(page, "new.spv");
  await showPageView(page, "Compare");
  await verdict(page).waitFor();
  return page;
}

const verdict = (page: Page) => page.locator("spirv-compare .verdict").getByRole("status");
const instructions = (page: Page) => grid(page, "Instructions before and after");
const marks = (page: Page) => instructions(page).locator("mark").allTextContents();

test("a renumbered module is identical", async (t) => {
  const page = await compare(t, original, assemble(text.replaceAll(/%(\d+)/g, "%n$1")));
  assert.match(await verdict(page).innerText(), /^Identical\./);
  assert.equal(await instructions(page).count(), 0);
});

test("another SPIR-V version alone is said in one sentence", async (t) => {
  const page = await compare(t, original, assemble(text.replace("Version: 1.3", "Version: 1.5")));
  assert.match(
    await verdict(page).innerText(),
    /^Only the header differs: SPIR-V version 1.3 → 1.5\./,
  );
});

test("the older build is Before, by its name or else by its time", async (t) => {
  const page = await openPage(t);
  for (const [older, newer, dropped, olderSeconds] of [
    ["before.spv", "after.spv", ["before.spv", "after.spv"], 3000],
    ["old/a.spv", "new/a.spv", ["old", "new"], 3000],
    ["y.spv", "x.spv", ["x.spv", "y.spv"], 1000],
  ] as const) {
    const folder = scratchFolder({ [older]: original, [newer]: edited });
    utimesSync(join(folder, older), olderSeconds, olderSeconds);
    utimesSync(join(folder, newer), 2000, 2000);
    await drop(
      page,
      dropped.map((name) => join(folder, name)),
    );
    await page.getByText("2 files").waitFor();
    await showPageView(page, "Compare");
    await eventually(() => comparedPair(page), [older, newer]);
    await page.getByRole("button", { name: "Close all" }).click();
  }
});

test("a large comparison is kept while other views show, and freed with its files", async (t) => {
  const build = (opcode: string) =>
    assemble(computeShader({ body: repeat(70_000, (i) => `%v${i} = ${opcode} %uint %one`) }));
  const page = await compare(t, build("OpNot"), build("OpSNegate"));
  await page.getByLabel("One column").check();
  await showPageView(page, "Folder");
  await showPageView(page, "Compare");
  assert.ok(await page.getByLabel("One column").isChecked());
  await showPageView(page, "Folder");
  await page.getByRole("button", { name: "Close all" }).click();
  await eventually(async () => page.workers().length, 0);
});

test("the changes for the host come first, and a changed instruction leads to its listing", async (t) => {
  const page = await compare(t, original, edited);
  assert.equal(
    await verdict(page).innerText(),
    "1 change for the host. Instructions: 2 changed, 0 added, 0 removed.",
  );
  await eventually(
    () => rowTexts(grid(page, "Changes for the host")),
    /^Binding \w+ changed binding 1 #\d+ binding 7 #\d+$/,
  );
  await eventually(() => marks(page), ["1", "7", "OpFAdd", "OpFSub"]);

  await page.getByRole("button", { name: "Previous change" }).click();
  await page
    .locator("spirv-compare-instructions dt", { hasText: "Before" })
    .getByRole("button")
    .click();
  await showsFile(page, "old.spv");
  await showsTab(page, "Instructions");
  await eventually(() => selectedRows(page), /OpFAdd/);
});

test("a fold opens, and the builds swap", async (t) => {
  const page = await compare(t, original, edited);
  const rowCount = async () => Number(await instructions(page).getAttribute("aria-rowcount"));
  const fold = instructions(page)
    .getByText(/unchanged instructions/)
    .first();
  const hidden = Number((await fold.innerText()).match(/\d+/));
  const folded = await rowCount();
  await fold.click();
  await eventually(rowCount, folded - 1 + hidden);
  await page.getByRole("button", { name: "Swap" }).click();
  await eventually(() => marks(page), ["7", "1", "OpFSub", "OpFAdd"]);
});

test("debug information shows once it is not ignored, and its markup stays text", async (t) => {
  const markup = "<img src=x onerror=console.error(1)>";
  const named = (name: string) => assemble(computeShader({ debug: `OpName %one "${name}"` }));
  const page = await compare(t, named("one"), named(markup));
  assert.match(await verdict(page).innerText(), /Apart from debug information/);
  await page.getByLabel("Ignore debug information").uncheck();
  await eventually(() => marks(page), ['"one"', `"${markup}"`]);
  await page.getByLabel("Ignore debug information").check();
  await eventually(() => verdict(page).innerText(), /Apart from debug information/);
});

test("a long diff draws only the rows in sight, and reaches its end", async (t) => {
  const build = (opcode: string) =>
    assemble(computeShader({ body: repeat(20_000, (i) => `%v${i} = ${opcode} %uint %one`) }));
  const page = await compare(t, build("OpNot"), build("OpSNegate"));
  await instructions(page).press("End");
  const last = instructions(page).getByRole("row").filter({ hasText: "OpFunctionEnd" });
  await eventually(() => isInSight(last), true);
  assert.ok((await instructions(page).getByRole("row").count()) < 100);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
] as const) {
  test(`the view is accessible and fits, ${colorScheme} at ${width} px`, async (t) => {
    const context = { colorScheme, viewport: { width, height: 800 } };
    const page = await compare(t, original, edited, { context });
    await screenshot(page, `compare-${colorScheme}-${width}`);
    await page.getByRole("button", { name: "Next change" }).click();
    await page.locator("spirv-compare-instructions dl").waitFor();
    assert.equal(await page.getByLabel("One column").isChecked(), width === 360);
    await assertAccessible(page);
    assert.equal(
      await page.locator("spirv-compare").evaluate((view) => view.scrollWidth - view.clientWidth),
      0,
    );
  });
}
