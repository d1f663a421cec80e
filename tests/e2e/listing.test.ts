import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { needsShared, shared } from "../support/files.ts";
import {
  eventually,
  grid,
  heard,
  isInSight,
  openViewer,
  rowTexts,
  selectedRows,
  tour,
} from "../support/viewer.ts";

const LISTING = "view=instructions";
const listing = (page: Page) => grid(page, "Instructions");
const row = (page: Page, text: string | RegExp) =>
  listing(page).getByRole("row").filter({ hasText: text });
const details = (page: Page) => page.getByRole("group", { name: "Details" });
const searchBox = (page: Page) => page.getByRole("searchbox", { name: "Search instructions" });
const searchStatus = (page: Page) => page.locator("spirv-search").getByRole("status").textContent();

test("an id marks its uses and fills the detail pane", async (t) => {
  const page = await openViewer(t, LISTING);
  await row(page, "OpAccessChain").getByRole("button", { name: "%light" }).click();

  await eventually(
    () => selectedRows(page),
    ["40 0x2d4 %light = OpVariable %_ptr_Uniform_Light Uniform"],
  );
  assert.ok(await isInSight(row(page, "OpAccessChain")), "the listing stays where it was");
  assert.equal(await listing(page).locator(".marked").count(), 5);
  await eventually(() => details(page).innerText(), /Type\s+ptr<Uniform, Light>/);
  const text = await details(page).innerText();
  assert.match(text, /Storage ?Class\s+Uniform/);
  assert.match(text, /Binding\s+0/);
  assert.match(text, /DescriptorSet\s+3\s+from group\s+%5/);
  const uses = await rowTexts(grid(page, "Uses"));
  assert.deepEqual(
    uses.map((use) => use.split(" ")[0]),
    ["#14", "#25", "#26", "#63"],
  );

  await grid(page, "Uses").getByRole("button", { name: "#14" }).click();
  await eventually(() => isInSight(row(page, /OpName %light/)), true);
  const moves = await heard(page, "spirv-navigate", 2);
  assert.deepEqual(
    moves.map((move) => move.selection),
    ["%22", "#14"],
  );
});

test("the search box counts, steps and opens folds", async (t) => {
  const page = await openViewer(t, LISTING);
  await page.getByRole("button", { name: "Fold", exact: true }).first().click();
  await page.getByRole("button", { name: "Fold all sections" }).click();
  await eventually(async () => (await rowTexts(listing(page))).length, 5);

  await searchBox(page).fill("OpReturn");
  await eventually(() => searchStatus(page), "1 of 2");
  await eventually(() => selectedRows(page), ["71 0x498 OpReturn"]);
  await searchBox(page).press("Enter");
  await eventually(() => selectedRows(page), ["75 0x4bc OpReturn"]);
  await page.getByRole("button", { name: "Next match" }).click();
  await eventually(() => searchStatus(page), "1 of 2");
  await searchBox(page).press("Shift+Enter");
  await eventually(() => searchStatus(page), "2 of 2");
  assert.equal(await row(page, "OpCapability").count(), 0, "the other folds stay");

  await searchBox(page).fill("45");
  await eventually(() => selectedRows(page), /^45 0x338/);
  await page.getByRole("button", { name: "an id" }).click();
  await eventually(() => selectedRows(page), /%45 = OpLoad/);
  await searchBox(page).fill("no such thing");
  await eventually(() => searchStatus(page), "No matches");
});

test("blocks and long strings fold, and the outline leads to a function", async (t) => {
  const page = await openViewer(t, LISTING);
  const secondLine = row(page, /^\s*\/\/ The second line\.\s*$/);
  assert.equal(await secondLine.count(), 0);
  await row(page, "OpSource").getByRole("button", { name: "Unfold" }).click();
  await secondLine.waitFor();

  await row(page, "loop header").getByRole("button", { name: "Fold" }).click();
  await row(page, "loop header, 5 instructions").waitFor();
  assert.equal(await row(page, "OpPhi").count(), 0);

  await page.getByRole("button", { name: "Outline" }).click();
  await grid(page, "Functions").getByText("clear").click();
  await eventually(() => selectedRows(page), /%clear = OpFunction/);
});

test("toggles change the spelling, and a range copies as it is spelled", async (t) => {
  const page = await openViewer(t, LISTING, tour, {
    context: { permissions: ["clipboard-read", "clipboard-write"] },
  });
  const addition = async () => (await rowTexts(listing(page), ':has-text("OpIAdd")'))[0];
  await page.getByLabel("Show ids as").selectOption("Both");
  await eventually(addition, "68 0x474 %46 = OpIAdd %int(15) %step(41) %int_1(18)");
  await page.getByLabel("Show ids as").selectOption("Numbers");
  await page.getByRole("button", { name: "Inline constants" }).click();
  await page.getByRole("button", { name: "Raw words" }).click();
  await eventually(
    addition,
    /%46 = OpIAdd %15 %41 1 00050080 0000000f 0000002e 00000029 00000012$/,
  );

  await row(page, "OpIAdd").getByRole("gridcell").first().click();
  await page.keyboard.press("Shift+ArrowDown");
  await page.keyboard.press("Control+c");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(
    await page.evaluate("navigator.clipboard.readText()"),
    "%46 = OpIAdd %15 %41 1\nOpBranch %31\n",
  );
});

test("a copy follows the keyboard, and Escape clears a range", async (t) => {
  const page = await openViewer(t, LISTING, tour, {
    context: { permissions: ["clipboard-read", "clipboard-write"] },
  });
  const clipboard = () => page.evaluate("navigator.clipboard.readText()");
  await row(page, "OpIAdd").getByRole("gridcell").first().click();
  await page.keyboard.press("Control+c");
  await eventually(clipboard, /^%\w+ = OpIAdd [^\n]+\n$/);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Control+c");
  await eventually(clipboard, "OpBranch %31\n");

  await page.keyboard.press("Shift+ArrowUp");
  await eventually(async () => (await selectedRows(page)).length, 2);
  await page.keyboard.press("Escape");
  await eventually(() => selectedRows(page), []);
});

test("it works by keyboard alone", async (t) => {
  const page = await openViewer(t, "shortcuts=page");
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("?");
  await page
    .getByRole("dialog", { name: "Keyboard shortcuts" })
    .getByText("Search or filter")
    .waitFor();
  await press("Escape", "/");
  await eventually(() => searchBox(page).evaluate((box) => box.matches(":focus")), true);
  await page.keyboard.type("%step");
  await eventually(() => selectedRows(page), /OpPhi/);

  await press("ArrowDown", "n");
  await eventually(() => selectedRows(page), /OpSLessThan/);
  await press("End", "ArrowUp", "Enter");
  await eventually(() => selectedRows(page), ["75 0x4bc OpReturn"]);
  await press("ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  await eventually(() => details(page).getByRole("heading", { level: 2 }).textContent(), "%void");
  await press("g");
  await eventually(() => isInSight(row(page, "OpTypeVoid")), true);
  await press("Escape");
  await details(page).waitFor({ state: "detached" });
  await press("]");
  await page.getByRole("tab", { name: "Code", selected: true }).waitFor();
  await press("1");
  await page.getByRole("tab", { name: "Overview", selected: true }).waitFor();
});

test("text and rows follow the browser's text size", async (t) => {
  const page = await openViewer(t, LISTING);
  const rowHeight = () =>
    listing(page)
      .getByRole("row")
      .last()
      .evaluate((last) => last.clientHeight);
  const usual = await rowHeight();
  const session = await page.context().newCDPSession(page);
  await session.send("Page.setFontSizes", { fontSizes: { standard: 32 } });
  await eventually(async () => (await rowHeight()) > 1.8 * usual, true);
  await listing(page).press("End");
  await eventually(() => isInSight(row(page, "0x4c0")), true);
});

test("the listing keeps its place while another view shows", async (t) => {
  const page = await openViewer(t, LISTING);
  await listing(page).press("End");
  await page.getByRole("tab", { name: "Types" }).click();
  await grid(page, "Types").waitFor();
  await page.getByRole("tab", { name: "Instructions" }).click();
  await eventually(() => isInSight(row(page, "0x4c0")), true);
});

test(
  "a damaged instruction keeps its row, and the overview leads to it",
  needsShared,
  async (t) => {
    const page = await openViewer(
      t,
      "",
      readFileSync(shared("cases/unknown-capability-and-opcode/input.spv")),
    );
    await page
      .getByRole("listitem")
      .filter({ hasText: /opcode/i })
      .getByRole("button")
      .first()
      .click();
    await eventually(() => selectedRows(page), /OpUnknown\(.*opcode/i);
  },
);
