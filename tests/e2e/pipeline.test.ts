import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, drop, openPage } from "../support/browser.ts";
import { needsShared, shared } from "../support/files.ts";
import { exampleBytes, showPageView, showsFile, showsTab } from "../support/page.ts";
import { eventually, grid, rowTexts } from "../support/viewer.ts";
import { disassemble } from "../support/wasm.ts";

test("a mismatch is a sentence that leads to both sides", async (t) => {
  const page = await openPage(t);
  // The fragment stage's first input moves to a location that nothing writes.
  const text = disassemble(exampleBytes("mesh.frag.spv")).replace(/(%in\w+ Location) 0/, "$1 9");
  await drop(page, { "a.vert.spv": exampleBytes("mesh.vert.spv"), "a.frag.spvasm": text });
  await showsFile(page, "a.frag.spvasm");
  await showPageView(page, "Pipeline");
  const problem = page.getByRole("listitem").filter({ hasText: "at location 9" });
  await problem.getByText("Error").waitFor();
  await page.getByRole("img", { name: "does not match" }).waitFor();
  await assertAccessible(page);

  for (const [link, file, instruction] of [
    [/^frag/, "a.frag.spvasm", "OpVariable"],
    [/^vert/, "a.vert.spv", "OpEntryPoint"],
  ] as const) {
    await problem.getByRole("button", { name: link }).click();
    await showsFile(page, file);
    await showsTab(page, "Instructions");
    await page
      .getByRole("tabpanel")
      .getByRole("row", { selected: true })
      .getByText(instruction)
      .waitFor();
    await page.goBack();
  }
});

test("a stage that arrives later joins the pipeline, and a new build replaces the old", async (t) => {
  const page = await openPage(t);
  const fragment = exampleBytes("mesh.frag.spv");
  await drop(page, { "vert.spv": exampleBytes("mesh.vert.spv") });
  await showPageView(page, "Pipeline");
  await page.getByText("One stage").waitFor();
  await drop(page, { "frag.spv": fragment });
  await showsFile(page, "frag.spv");
  await page.getByRole("navigation").getByText("vert.spv").click();
  await showPageView(page, "Pipeline");
  await page.getByText("The 2 stages fit together.").waitFor();

  await drop(page, { "frag.spv": disassemble(fragment).replace(/(%in\w+ Location) 0/, "$1 9") });
  await page.getByRole("listitem").filter({ hasText: "at location 9" }).waitFor();
  await eventually(
    () => rowTexts(grid(page, "Stages")),
    ["Vertex main vert.spv Valid", "Fragment main frag.spv Valid"],
  );
});

test("the layout copies as C", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await openPage(t, {
    path: "/?example=ray-tracing&view=pipeline",
    context: { permissions },
  });
  await page.getByText("The 3 stages fit together.").waitFor();
  await page.getByRole("button", { name: "Copy as C" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const code = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(
    code,
    /UNIFORM_BUFFER, 1, VK_SHADER_STAGE_RAYGEN_BIT_KHR \| VK_SHADER_STAGE_MISS_BIT_KHR/,
  );
});

test("a stage of another name can be added, and taken out again", needsShared, async (t) => {
  const page = await openPage(t);
  await drop(page, [shared("corpus/glslang/viewportarray"), shared("corpus/glslang/hdr")]);
  await page.getByRole("button", { name: "All 9" }).waitFor();
  await showPageView(page, "Pipeline");
  await page
    .getByRole("combobox", { name: "Pipeline" })
    .selectOption("viewportarray/multiview + scene");
  await page.getByText("The 3 stages fit together.").waitFor();
  await page.getByRole("checkbox", { name: "Geometry" }).uncheck();
  await page.getByRole("heading", { name: "2 problems" }).waitFor();
  await page.getByRole("combobox", { name: "Add a stage" }).selectOption("hdr/bloom.frag.spv");
  await page.getByRole("group", { name: "Stage interfaces" }).getByText("bloom.frag.spv").waitFor();
  assert.equal(await page.getByRole("checkbox", { checked: true }).count(), 2);
});
