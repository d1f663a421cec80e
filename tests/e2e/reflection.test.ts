/** The views Resources, Interface, Kernels and Specialization. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { computeShader, repeat } from "../../tools/lib/awkward.ts";
import { assertAccessible, screenshot } from "../support/browser.ts";
import { needsShared, shared } from "../support/files.ts";
import { eventually, grid, openViewer, rowTexts, setAttributes } from "../support/viewer.ts";
import { assemble } from "../support/wasm.ts";

function openShared(t: TestContext, path: string, attributes: string): Promise<Page> {
  const context = { permissions: ["clipboard-read", "clipboard-write"] };
  return openViewer(t, attributes, readFileSync(shared(path)), { context });
}

function openCase(t: TestContext, name: string, view: string): Promise<Page> {
  return openShared(t, `cases/${name}/input.spv`, `view=${view}`);
}

function hasRows(list: Locator, expected: string[] | RegExp): Promise<void> {
  return eventually(() => rowTexts(list), expected);
}

/** The cells that each strip of a map takes. */
function stripWidths(map: Locator): Promise<number[]> {
  return map
    .locator(".strip")
    .evaluateAll((strips) =>
      strips.map((strip) => Number(strip.style.gridColumn.slice("span ".length))),
    );
}

test("a block shows its members, its rules and a map of its bytes", needsShared, async (t) => {
  const page = await openCase(t, "runtime-array-block-size", "resources");
  await hasRows(grid(page, "Descriptors"), /0 0 \S+ STORAGE_BUFFER 1 Pool .* 16 \+ 32 × n bytes/);
  await hasRows(
    grid(page, "Members").first(),
    /^0 4 live uint .* 12 padding,16 0 sparks Spark\[\] .* stride 32,16 12 pos vec3,28 4 age/,
  );
  const map = grid(page, "Byte map").first();
  await hasRows(map, [
    "0 live padding",
    "16 sparks[0].pos sparks[0].age",
    "32 sparks[0].spin padding",
    "48 sparks[1].pos sparks[1].age",
    "64 sparks[1].spin padding",
  ]);
  assert.deepEqual(await stripWidths(map), [4, 12, 12, 4, 8, 8, 12, 4, 8, 8]);
  await page.getByText("Packed as std140 and std430. Fits scalar.").first().waitFor();
  await screenshot(page, "resources");
  await assertAccessible(page);
});

test("a row-major matrix is drawn by rows", needsShared, async (t) => {
  const page = await openCase(t, "row-major-non-square", "resources");
  await hasRows(
    grid(page, "Byte map"),
    /^0 byRows row 0 padding,.*,64 byCols\[0\],.*,176 bones\[1\] row 2$/,
  );
});

test("host structs are copied, and follow specialization", needsShared, async (t) => {
  const page = await openCase(t, "spec-constant-array-length", "resources");
  const copied = async (language: string, expected: RegExp) => {
    await page
      .getByRole("button", { name: `Copy as ${language}` })
      .last()
      .click();
    await eventually(() => page.evaluate("navigator.clipboard.readText()"), expected);
  };
  await copied("C", /taps\[5\];.*sizeof\(\w+\) == 96/s);

  await page.getByRole("tab", { name: "Specialization" }).click();
  const [field, outcomes] = [page.getByLabel("Value of TAPS"), grid(page, "With these values")];
  await field.fill("8");
  await hasRows(outcomes, /Descriptor count \w+ 8,Block size \w+ 144 bytes/);
  await page.getByRole("button", { name: "1 constant specialized" }).waitFor();
  await field.press("Enter");
  await field.pressSequentially("1x");
  await page.getByText('cannot hold "81x"').waitFor();
  assert.equal(await field.inputValue(), "81x");
  await hasRows(outcomes, /144 bytes/);
  await screenshot(page, "specialization");
  await assertAccessible(page);

  await page.getByRole("tab", { name: "Resources" }).click();
  await hasRows(
    grid(page, "Descriptors"),
    /COMBINED_IMAGE_SAMPLER 8 \(specializable\) sampler2D\[8\]/,
  );
  await copied("Rust", /pub taps: \[\w+; 8\].*== 144/s);

  await page.getByRole("tab", { name: "Specialization" }).click();
  await page.getByRole("button", { name: "Reset all" }).click();
  await hasRows(outcomes, /Descriptor count \w+ 5,Block size \w+ 96 bytes/);
  assert.equal(await field.inputValue(), "");
});

test("constants that share a SpecId are one setting", needsShared, async (t) => {
  const page = await openCase(t, "local-size-id", "specialization");
  await grid(page, "Specialization constants").getByRole("textbox").fill("0x10");
  await page.getByRole("tab", { name: "Interface" }).click();
  await page.getByText("32 × 16 × 2 (1,024 invocations)").waitFor();
  await page.getByText("y by SpecId 9").waitFor();
  await page.getByRole("tab", { name: "Specialization" }).click();
  await hasRows(grid(page, "Specialization constants"), /workgroup y/);
});

test("images are shown with their samplers, and all blocks are copied", needsShared, async (t) => {
  const page = await openShared(t, "reports/comparison-sampler/input.spv", "view=resources");
  await page.getByRole("button", { name: "Show how images are sampled" }).click();
  await hasRows(grid(page, "Images and their samplers"), /shadow compare depth image/);
  await screenshot(page, "samplers");

  const loose = await openShared(t, "reports/resource-without-binding/input.spv", "view=resources");
  await hasRows(grid(loose, "Resources with no set or binding"), /set 0, no binding limits/);

  const blocks = await openShared(
    t,
    "corpus/glslang/pbrtexture/pbrtexture.frag.spv",
    "view=resources",
  );
  await blocks.getByRole("button", { name: "Copy all as C" }).click();
  await eventually(
    () => blocks.evaluate("navigator.clipboard.readText()"),
    /(typedef struct.*){2}/s,
  );
  await screenshot(loose, "loose-resources");
});

test("a Boolean constant is a checkbox", needsShared, async (t) => {
  const page = await openCase(t, "spec-constant-defaults", "specialization");
  await page.getByLabel("Value of FAST").uncheck();
  await hasRows(
    grid(page, "Specialization constants"),
    /^0 FAST false bool 4 true,.*18446744073709551557$/,
  );
});

test("resources follow the chosen entry point", needsShared, async (t) => {
  const path = "corpus/spirv-reflect/multi_entrypoint_multi_entrypoint.spv";
  const page = await openShared(t, path, "view=resources");
  await hasRows(
    grid(page, "Descriptors"),
    /tex .* read in 1 entry point,.*ubo .* read in 2 entry points/,
  );
  await setAttributes(page, { "entry-point": "entry_vert" });
  await hasRows(grid(page, "Descriptors"), /^0 1 ubo [^,]*$/);
  await hasRows(grid(page, "Push constant ranges"), /^0 4 Vertex entry_vert [^,]*$/);
  await grid(page, "Descriptors").getByRole("button", { name: "ubo", exact: true }).click();
  await hasRows(grid(page, "Entry points that use it"), ["entry_vert read", "entry_frag read"]);
  await page.getByRole("button", { name: "Show all" }).click();
  await hasRows(grid(page, "Descriptors"), /tex/);
});

test("a heap lists the ways in which it is read", needsShared, async (t) => {
  const page = await openCase(t, "descriptor-heap-untyped", "resources");
  await hasRows(grid(page, "Descriptor heaps"), /5 the device's STORAGE_BUFFER Slot/);
  await page.getByText("in a heap, 8 bytes").waitFor();
});

test("inputs are drawn in a grid of locations", needsShared, async (t) => {
  const page = await openCase(t, "component-packing", "interface");
  const map = grid(page, "Locations of inputs");
  await hasRows(map, ["3 uv free fog", "4 free normal"]);
  assert.deepEqual(await stripWidths(map), [2, 1, 1, 1, 3]);
  await hasRows(grid(page, "Inputs"), [
    "3 uv vec2",
    "3 fog float component 3",
    "4 normal vec3 component 1",
  ]);
  await screenshot(page, "interface");
});

test("a ray tracing stage lists its payloads", needsShared, async (t) => {
  const page = await openShared(
    t,
    "corpus/glslang/raytracingbasic/closesthit.rchit.spv",
    "view=interface",
  );
  await hasRows(grid(page, "Payloads"), /IncomingRayPayloadKHR hitValue vec3 12 bytes/);
});

test("kernels show how each argument is passed", needsShared, async (t) => {
  const page = await openShared(t, "corpus/clspv/images.spv", "view=kernels");
  await hasRows(
    grid(page, "Arguments").first(),
    /^0 a image2d_t global, read_only ArgumentSampledImage set 1, binding 0,.*4 mixing float private ArgumentPodPushConstant offset 0, 4 bytes$/,
  );
  await hasRows(grid(page, "For all kernels"), [
    "LiteralSampler set 0, binding 0, unnormalized coordinates, ClampToEdge, Nearest",
    "SpecConstantWorkgroupSize SpecId 0, 1, 2",
  ]);
  await screenshot(page, "kernels");
  await assertAccessible(page);

  const opencl = await openShared(t, "corpus/opencl/linkage.g.spv", "view=kernels");
  await hasRows(grid(opencl, "Imports and exports"), /Import imported fn\(/);
});

test("huge lists and blocks are drawn in part, and reach their ends", async (t) => {
  const count = 1000;
  const module = computeShader({
    annotations: `OpDecorate %array ArrayStride 16
      OpMemberDecorate %block 0 Offset 0
      OpMemberDecorate %block 1 Offset 1600000000
      ${repeat(count, (i) => `OpDecorate %v${i} DescriptorSet 0\nOpDecorate %v${i} Binding ${i}`)}`,
    declarations: `%length = OpConstant %uint 100000000
      %array = OpTypeArray %uint %length
      %block = OpTypeStruct %array %uint
      %pointer = OpTypePointer StorageBuffer %block
      ${repeat(count, (i) => `%v${i} = OpVariable %pointer StorageBuffer`)}`,
  });
  const page = await openViewer(t, "view=resources", assemble(module));
  await grid(page, "Layouts").press("End");
  await grid(page, "Layouts").press("Enter");
  await page.getByText("set 0, binding 999, 1,600,000,004 bytes").waitFor();
  await grid(page, "Members").getByRole("gridcell", { name: "1600000000" }).last().click();
  await hasRows(grid(page, "Byte map"), /1599999984 _m0\[99999999\] padding,1600000000 _m1$/);
  assert.ok((await page.locator("tr").count()) < 300);
});
