import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, screenshot } from "../support/browser.ts";
import { example, largeModule, needsShared } from "../support/files.ts";
import {
  eventually,
  grid,
  hostile,
  isInSight,
  openViewer,
  rowTexts,
  selectedRows,
  setAttributes,
} from "../support/viewer.ts";
import { assemble, decompile } from "../support/wasm.ts";

/** `%wave` runs only where `x` is over a half, and the last store is of the wrong type. */
const sample = assemble(`
  OpCapability Shader
  %glsl = OpExtInstImport "GLSL.std.450"
  OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "main" %x %color
  OpExecutionMode %main OriginUpperLeft
  OpName %x "x"
  OpName %color "color"
  OpName %wave "wave"
  OpName %angle "angle"
  OpDecorate %x Location 0
  OpDecorate %color Location 0
  %void = OpTypeVoid
  %bool = OpTypeBool
  %float = OpTypeFloat 32
  %half = OpConstant %float 0.5
  %input = OpTypePointer Input %float
  %output = OpTypePointer Output %float
  %x = OpVariable %input Input
  %color = OpVariable %output Output
  %action = OpTypeFunction %void
  %unary = OpTypeFunction %float %float
  %wave = OpFunction %float None %unary
  %angle = OpFunctionParameter %float
  %100 = OpLabel
  %101 = OpExtInst %float %glsl Sin %angle
  OpReturnValue %101
  OpFunctionEnd
  %main = OpFunction %void None %action
  %102 = OpLabel
  %103 = OpLoad %float %x
  %104 = OpFOrdGreaterThan %bool %103 %half
  OpSelectionMerge %108 None
  OpBranchConditional %104 %105 %108
  %105 = OpLabel
  %106 = OpFunctionCall %float %wave %103
  %107 = OpFMul %float %106 %half
  OpStore %color %107
  OpBranch %108
  %108 = OpLabel
  OpStore %color %104
  OpReturn
  OpFunctionEnd`);

const code = (page: Page) => grid(page, "Code");
const line = (page: Page, text: string) => code(page).locator("tbody tr", { hasText: text });
const selectedLines = (page: Page) => rowTexts(code(page), '[aria-selected="true"]');
const CALL = /color = wave\(x\) \* 0\.5;$/;

test("a token leads to its instruction, and an instruction to its token", async (t) => {
  const page = await openViewer(t, 'view="code" beside="instructions"', sample);
  await line(page, "wave(x)").getByText("*").click();
  await eventually(() => selectedRows(page), /%107 = OpFMul/);

  await grid(page, "Instructions")
    .locator("tr", { hasText: "OpExtInst %float" })
    .locator("td")
    .first()
    .click();
  await eventually(() => selectedLines(page), /return sin\(angle\);$/);
  assert.deepEqual(await code(page).locator(".chosen").allTextContents(), ["sin", "(", ")"]);
  await assertAccessible(page);
});

test("pointing in either view lights the other", async (t) => {
  const page = await openViewer(t, 'view="code" beside="instructions"', sample);
  await line(page, "wave(x)").getByRole("button", { name: "wave" }).hover();
  await eventually(
    () => rowTexts(grid(page, "Instructions"), ".pointed"),
    /^[^,]*OpFunctionCall[^,]*$/,
  );
  await grid(page, "Instructions").locator("tr", { hasText: "OpFMul" }).hover();
  await eventually(() => rowTexts(code(page), ".pointed"), CALL);
});

test("findings are underlined, and what only some invocations run is shaded", async (t) => {
  const page = await openViewer(t, 'view="code" validate', sample);
  await eventually(() => rowTexts(code(page), ".has-error"), /color = .*OpStore/);
  assert.ok((await code(page).locator("button.has-error").allTextContents()).includes("color"));
  await page.getByRole("button", { name: "Divergence" }).click();
  await eventually(() => rowTexts(code(page), ".control-fully"), CALL);
  await assertAccessible(page);
});

test("a search looks into folded functions, and the list leads to each", async (t) => {
  const page = await openViewer(t, 'view="code"', sample);
  await page.getByRole("button", { name: "Fold all", exact: true }).click();
  await eventually(() => line(page, "sin(").count(), 0);
  await page.getByRole("searchbox", { name: "Search the code" }).fill("SIN(");
  await page.getByText("1 of 1").waitFor();
  await eventually(() => code(page).locator(".found").allTextContents(), ["sin", "("]);
  assert.equal(await line(page, "wave(x)").count(), 0);

  await page.getByRole("button", { name: "Functions" }).click();
  await grid(page, "Functions").getByText("main").click();
  await line(page, "if (").getByRole("button", { name: "Fold" }).click();
  await eventually(() => line(page, "wave(x)").count(), 0);
  await setAttributes(page, { selection: "%107" });
  await eventually(() => selectedLines(page), CALL);
});

test("Enter right after typing stays on the first match", async (t) => {
  const page = await openViewer(t, 'view="code"', sample);
  const box = page.getByRole("searchbox", { name: "Search the code" });
  await page.clock.setFixedTime(new Date());
  await box.fill("color");
  await page.getByText("1 of 3").waitFor();
  await box.press("Enter");
  await box.press("Enter");
  await page.getByText("2 of 3").waitFor();
});

test("Copy and Export give what decompile does, and a range its lines", async (t) => {
  const context = { permissions: ["clipboard-read", "clipboard-write"] };
  const page = await openViewer(t, 'view="code"', sample, { context });
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await page.getByRole("button", { name: "Copy", exact: true }).click();
  await eventually(copied, decompile(sample));

  await line(page, "float wave").locator("td").first().click();
  await page.keyboard.press("Shift+ArrowDown");
  await page.keyboard.press("Control+c");
  await eventually(copied, "float wave(float angle) {\n    return sin(angle);\n");

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export" }).click();
  await page
    .getByRole("group", { name: "Export as" })
    .getByRole("button", { name: /^Code/ })
    .click();
  assert.equal(readFileSync(await (await download).path(), "utf8"), decompile(sample));
});

test("a new name holds in the code and in the listing", async (t) => {
  const page = await openViewer(t, 'view="code" beside="instructions"', sample);
  await line(page, "wave(x)").getByText("*").click();
  await page.getByRole("button", { name: "Rename" }).click();
  await page.getByRole("textbox", { name: "New name" }).fill("damped");
  await page.keyboard.press("Enter");
  await line(page, "float damped = wave(x) * 0.5;").waitFor();
  await eventually(() => selectedRows(page), /%damped = OpFMul/);
});

test("names in a module stay text", async (t) => {
  const page = await openViewer(t, 'view="code"', hostile);
  await line(page, "void main").waitFor();
  assert.equal(await code(page).locator("td :not(span, button)").count(), 0);
});

test("it reads well in both themes, wide and narrow", async (t) => {
  const module = readFileSync(example("raymarch.frag.spv"));
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 1280],
    ["light", 360],
  ] as const) {
    const context = { colorScheme, viewport: { width, height: 800 } };
    const page = await openViewer(t, 'view="code" beside="instructions"', module, { context });
    await eventually(() => isInSight(line(page, "void main")), true);
    if (colorScheme === "dark") {
      await page.getByRole("button", { name: "Divergence" }).first().click();
      await code(page).locator("tr.control-fully .function").last().click();
    }
    await assertAccessible(page);
    await screenshot(page, `code-${colorScheme}-${width}`);
  }
});

test("of thousands of functions, only those in use are unfolded", needsShared, async (t) => {
  const page = await openViewer(t, 'view="code"', readFileSync(largeModule("50mb")));
  await line(page, "void main").waitFor();
  assert.ok(Number(await code(page).getAttribute("aria-rowcount")) < 10_000);
  await line(page, "vec4 stage_1999").getByRole("button", { name: "Unfold" }).click();
  await line(page, "vec4 b = a.yzwx;").waitFor();
});
