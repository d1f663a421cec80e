import assert from "node:assert/strict";
import { test } from "node:test";
import {
  eventually,
  grid,
  heard,
  openViewer,
  rowTexts,
  selectedRows,
  tour,
} from "../support/viewer.ts";
import { inspect } from "../support/wasm.ts";
import { inWorkers, spyOnWasm } from "../support/wasm-spy.ts";

test("the overview gives entry points and resources, for all or for one", async (t) => {
  const page = await openViewer(t);
  const entryPoints = await rowTexts(grid(page, "Entry points"));
  assert.match(entryPoints[0] ?? "", /^main Fragment/);
  assert.match(entryPoints[1] ?? "", /^clear GLCompute .*8 × 4 × 1/);
  assert.match(
    await page.getByRole("tabpanel").innerText(),
    /any device with Vulkan 1\.0.*Capabilities\s+Shader/s,
  );
  const light = "3 0 light uniform buffer Light, 80 bytes";
  assert.deepEqual(await rowTexts(grid(page, "Resources")), [
    light,
    "3 7 maps sampled image texture2D[4]",
  ]);

  await page.getByLabel("Entry point", { exact: true }).selectOption("main (Fragment)");
  await eventually(() => rowTexts(grid(page, "Resources")), [light]);
  assert.equal(await page.locator("spirv-inspector").getAttribute("entry-point"), "main");
});

test("types read as declarations, beside constants and variables", async (t) => {
  const page = await openViewer(t, "view=types");
  const types = await rowTexts(grid(page, "Types"));
  assert.ok(types.includes("%20 OpTypeStruct struct Light { vec4 tint; mat4 transform; }"));
  assert.ok(types.includes("%24 OpTypeArray texture2D[4]"));
  assert.ok((await rowTexts(grid(page, "Constants"))).includes("%19 int_4 int 4"));
  assert.ok((await rowTexts(grid(page, "Global variables"))).includes("%2 colour Output vec4"));

  await grid(page, "Types").getByRole("button", { name: "Light", exact: true }).click();
  await eventually(
    () => rowTexts(grid(page, "Members")),
    ["0 vec4 tint Offset 0", "1 mat4 transform Offset 16, ColMajor, MatrixStride 16"],
  );
});

test("decorations resolve members and groups, filter and sort", async (t) => {
  const page = await openViewer(t, "view=decorations");
  const rows = () => rowTexts(grid(page, "Decorations"));
  const filter = page.getByRole("searchbox", { name: "Filter decorations" });
  await filter.fill("maps");
  await eventually(rows, ["%maps texture2D[4] DescriptorSet 3 from group %5, Binding 7"]);
  await filter.fill("light OFFSET");
  const byDecorations = grid(page, "Decorations").getByRole("button", { name: "Decorations" });
  await byDecorations.click();
  await byDecorations.click();
  await eventually(rows, [
    "%Light.transform mat4 Offset 16, ColMajor, MatrixStride 16",
    "%Light.tint vec4 Offset 0",
  ]);
  await page.getByRole("button", { name: "Offset" }).last().click();
  await eventually(
    () => selectedRows(page),
    ["19 0x198 OpMemberDecorate %Light 0 Offset 0 %Light.tint"],
  );
});

test("a view asks for the lists of the report that it shows, and the event has them all", async (t) => {
  const page = await openViewer(t, "view=overview");
  await spyOnWasm(page);
  const [loaded] = await heard(page, "spirv-load");
  const lists = ["types", "constants", "variables", "decorations"];
  const asked = async () => {
    const calls = await inWorkers<Record<string, number>>(page, "wasmSpy.calls");
    return lists.filter((list) => calls.some((made) => made[`module_${list}`]));
  };
  assert.deepEqual(await asked(), []);
  assert.deepEqual(loaded, { report: inspect(tour) });

  await page.getByRole("tab", { name: "Types" }).click();
  await eventually(asked, ["types", "constants", "variables"]);
});
