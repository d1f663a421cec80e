import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible } from "../support/browser.ts";
import { fixture, largeModule, modulesUnder, needsShared, shared } from "../support/files.ts";
import { overlaps, showsGraph } from "../support/graph.ts";
import {
  eventually,
  grid,
  heard,
  isInSight,
  openViewer,
  rowTexts,
  setAttributes,
} from "../support/viewer.ts";
import { assemble } from "../support/wasm.ts";

const opLineText = readFileSync(fixture("source/op-line.spvasm"), "utf8");
const opLine = assemble(opLineText);
const inlined = assemble(readFileSync(fixture("source/shader-debug-info.spvasm"), "utf8"));

const lines = (page: Page) => grid(page, "Source lines");
const selectedLines = (page: Page) => rowTexts(lines(page), '[aria-selected="true"]');
const lineInstructions = (page: Page) => rowTexts(grid(page, "Instructions of the line"));
const details = (page: Page) => page.getByRole("group", { name: "Details" });
const corpus = (path: string) => readFileSync(shared(`corpus/${path}`));

test("a line selects its instructions, and marks them in the listing", async (t) => {
  const page = await openViewer(t, "view=source", opLine);
  await lines(page).getByText("if", { exact: true }).click();
  await eventually(() => selectedLines(page), ["7 3 if (b < a) b = -b;"]);
  assert.match(
    String(await lineInstructions(page)),
    /OpSLessThan.*OpSelectionMerge.*OpBranchConditional/,
  );
  await details(page).getByRole("button", { name: "template.in:7" }).waitFor();
  await page.getByRole("tab", { name: "Instructions" }).click();
  await eventually(
    async () => (await rowTexts(grid(page, "Instructions"), ".highlighted")).length,
    3,
  );
});

test("Escape lets go of a line", async (t) => {
  const page = await openViewer(t, "view=source", opLine);
  await lines(page).getByText("if", { exact: true }).click();
  await eventually(async () => (await selectedLines(page)).length, 1);
  await page.keyboard.press("Escape");
  await eventually(() => selectedLines(page), []);
});

test("an instruction selects its line, in whichever file", async (t) => {
  const page = await openViewer(t, "view=source selection=%14", opLine);
  await eventually(() => selectedLines(page), ["40 1 int b = a * a;"]);
  await page.getByRole("searchbox", { name: "Filter lines" }).fill("version");
  await eventually(() => rowTexts(lines(page)), ["1 #version 450"]);
  await setAttributes(page, { selection: "%13" });
  await eventually(() => selectedLines(page), ["2 2 return x + x;"]);
  await setAttributes(page, { selection: "%21" });
  await eventually(() => selectedLines(page), ["31 1 absent.glsl:31"]);
  await page.getByText("not embedded").waitFor();
  await setAttributes(page, { selection: "%15" });
  await eventually(() => selectedLines(page), []);

  await page.getByRole("combobox", { name: "Source file" }).selectOption({ label: "main.comp" });
  await page.getByRole("button", { name: "Costliest first" }).click();
  await eventually(async () => (await rowTexts(lines(page)))[0], "7 3 if (b < a) b = -b;");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the detail pane leads to each call that an instruction is inlined at, ${colorScheme}`, async (t) => {
    const page = await openViewer(t, "view=instructions selection=%13", inlined, {
      context: { colorScheme },
    });
    const frames = details(page).locator(".source-frame p:first-child");
    await eventually(
      () => frames.allInnerTexts(),
      [
        "fade.glsl:1:32 in square",
        "Inlined at fade.glsl:3 in fade",
        "Inlined at main.comp:4 in main",
      ],
    );
    await details(page).getByRole("button", { name: "main.comp:4" }).click();
    await eventually(() => selectedLines(page), ["4 3+2 float level = -fade(2.0);"]);
    await assertAccessible(page);

    await grid(page, "Instructions of the line").getByText("OpFDiv").click();
    await details(page).getByRole("heading", { name: "%14" }).waitFor();
    assert.deepEqual(await selectedLines(page), ["4 3+2 float level = -fade(2.0);"]);
  });
}

test("markup in source and file names stays text", async (t) => {
  const hostile = opLineText.replace("int b", "<img src=x>").replace("main.comp", "<img src=y>");
  const page = await openViewer(t, "view=source selection=%14", assemble(hostile));
  await eventually(() => selectedLines(page), ["40 1 <img src=x> = a * a;"]);
  await details(page).getByRole("button", { name: "<img src=y>:40" }).waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

test("an inlined line of an included file is shown with its caller", needsShared, async (t) => {
  const page = await openViewer(
    t,
    "view=source selection=%357",
    corpus("debug/glslang_include.frag.gVS.opt.spv"),
  );
  await eventually(() => selectedLines(page), ["5 3 return l.radius / (d * d + 1.0);"]);
  await details(page).getByText("Inlined at include.frag:14 in main").waitFor();
});

test("a kernel without its text shows file, line and column", needsShared, async (t) => {
  const page = await openViewer(t, "view=source selection=%41", corpus("opencl/vecadd.g.O2.spv"));
  await eventually(() => selectedLines(page), ["2 15 vecadd.cl:2"]);
  await details(page).getByText("vecadd.cl:2:157 in vecadd").waitFor();
});

test(
  "every module of debug and opencl shows its source, graph and statistics",
  needsShared,
  async (t) => {
    const paths = ["debug", "opencl"].flatMap((folder) => modulesUnder(shared(`corpus/${folder}`)));
    const files = Object.fromEntries(
      paths.map((path) => [`/${basename(path)}`, readFileSync(path)]),
    );
    const page = await openViewer(t, "view=source", opLine, { files });
    // An overlong string breaks this one's framing before its first function.
    const isBroken = (name: string) => name === "glslang12_longsource.comp.gVS.spv";
    for (const name of paths.map((path) => basename(path))) {
      await page.evaluate("heard.length = 0");
      await setAttributes(page, { src: name, view: "source" });
      await heard(page, "spirv-load");
      const hasLines = /\.g|debuginfo/.test(name) && !isBroken(name);
      await (hasLines ? lines(page) : page.getByText("no source text")).waitFor();
      await setAttributes(page, { view: "statistics" });
      await grid(page, "Opcodes").waitFor();
      if (isBroken(name)) continue;
      await setAttributes(page, { view: "graphs" });
      await showsGraph(page, /./);
      assert.equal(await overlaps(page), 0, name);
    }
  },
);

test(
  "the 50 MB module's source reaches its last line, and back from an instruction",
  needsShared,
  async (t) => {
    const page = await openViewer(t, "view=source", readFileSync(largeModule("50mb")));
    await lines(page).press("End");
    await eventually(
      async () => (await rowTexts(lines(page))).slice(-2).join("|"),
      /^\d{6} \d+ data.v\[n\] = a;\|\d{6} \d+ }$/,
    );
    assert.ok((await rowTexts(lines(page))).length < 100);

    await setAttributes(page, { selection: "%stage_1000_vf4_u1_" });
    // Five lines of prelude, and 96 for each function before it.
    await eventually(() => selectedLines(page), /^96006 \d+ vec4 stage_1000\(/);
    assert.ok(await isInSight(lines(page).getByRole("row", { selected: true })));
    await page.getByRole("searchbox", { name: "Filter lines" }).fill("stage_1234(");
    await lines(page).getByText("= stage_1234(").click();
    await eventually(() => lineInstructions(page), /OpFunctionCall %v4float %stage_1234/);
  },
);
