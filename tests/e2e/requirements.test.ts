import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, drop, openPage } from "../support/browser.ts";
import { needsShared, scratchFolder, shared } from "../support/files.ts";
import { showsTab } from "../support/page.ts";
import { eventually, grid, openViewer, rowTexts, selectedRows } from "../support/viewer.ts";
import { assemble } from "../support/wasm.ts";

/** Declares Float16, and uses Int64 and, seven times, DerivativeControl without declaring them. */
const flawedText = `; SPIR-V
; Version: 1.3
OpCapability Shader
OpCapability Float16
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main"
OpExecutionMode %main OriginUpperLeft
%void = OpTypeVoid
%signature = OpTypeFunction %void
%long = OpTypeInt 64 1
%float = OpTypeFloat 32
%one = OpConstant %float 1
%main = OpFunction %void None %signature
%entry = OpLabel
${Array.from({ length: 7 }, (_, index) => `%d${index} = OpDPdxFine %float %one`).join("\n")}
OpReturn
OpFunctionEnd`;
const flawed = assemble(flawedText);

const mended = assemble(
  flawedText.replace(
    "OpCapability Float16",
    "$&\nOpCapability Int64\nOpCapability DerivativeControl",
  ),
);

const profile = (capabilities: string[], label: string) => ({
  label,
  "api-version": "1.2.0",
  capabilities,
});
const twoProfiles = JSON.stringify({
  capabilities: {
    half: { features: { VkPhysicalDeviceVulkan12Features: { shaderFloat16: true } } },
    long: { features: { VkPhysicalDeviceFeatures: { shaderInt64: true } } },
    short: { features: { VkPhysicalDeviceFeatures: { shaderInt64: false } } },
  },
  profiles: {
    A: profile(["half", "short"], "<b>Small</b>"),
    B: profile(["half", "long"], "Large"),
  },
});

const verdict = (page: Page) => () => page.locator(".device-verdict").innerText();

async function loadDeviceFile(
  page: Page,
  name: string,
  contents: string | Uint8Array,
): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Load device JSON…" }).click();
  await (await chooser).setFiles(`${scratchFolder({ [name]: contents })}/${name}`);
}

test("capabilities show their status and lead to the instructions that need them", async (t) => {
  const page = await openViewer(t, "view=requirements", flawed);
  const capabilities = page.getByRole("list", { name: "Capabilities" });
  const statuses = await capabilities.locator("li > div:first-child").allInnerTexts();
  assert.deepEqual(statuses, [
    "Shader required",
    "Float16 unused",
    "Matrix implied",
    "Int64 missing",
    "DerivativeControl missing",
  ]);
  assert.equal(
    await page.locator(".headline").innerText(),
    "Needs Vulkan 1.1 with shaderFloat16 and shaderInt64.",
  );

  await capabilities.getByRole("button", { name: "all 7" }).click();
  await eventually(() => selectedRows(page), /^12 .*OpDPdxFine/);
  assert.equal((await rowTexts(grid(page, "Instructions"), ".highlighted")).length, 7);
});

test("the target version decides the device-creation code, which can be copied", async (t) => {
  const context = { permissions: ["clipboard-read", "clipboard-write"] };
  const page = await openViewer(t, "view=requirements", flawed, { context });
  await page.getByRole("button", { name: "Show device-creation code" }).click();
  const code = () => page.getByRole("group", { name: "Device creation in C" }).textContent();
  await eventually(code, /VkPhysicalDeviceVulkan12Features[^}]*\.shaderFloat16 = VK_TRUE/);
  assert.deepEqual(await page.getByLabel("Target").locator("option").allTextContents(), [
    "Vulkan 1.1",
    "Vulkan 1.2",
    "Vulkan 1.3",
    "Vulkan 1.4",
  ]);

  await page.getByLabel("Target").selectOption("1.1");
  await eventually(code, /"VK_KHR_shader_float16_int8"/);
  await page.getByRole("button", { name: "Copy", exact: true }).click();
  await eventually(() => page.evaluate(() => navigator.clipboard.readText()), await code());
});

test("a device is a roadmap profile or one of a file's, and a wrong file changes nothing", async (t) => {
  const page = await openViewer(t, "", mended);
  await page.getByRole("tab", { name: "Requirements" }).click();
  const device = page.getByRole("combobox", { name: "Device" });
  await device.selectOption({ index: 1 });
  await eventually(verdict(page), /^May not run on .*2022.*: 2 needs left open/);

  await loadDeviceFile(page, "two.json", Buffer.from(`\ufeff${twoProfiles}`, "utf16le"));
  await eventually(verdict(page), "Does not run on <b>Small</b>: 1 need not met.");
  assert.match(
    await page.locator("spirv-device-check .rows").innerText(),
    /Capability Int64\s+#9\s+shaderInt64/,
  );
  await assertAccessible(page);
  await device.selectOption("Large");
  await eventually(verdict(page), "Runs on Large.");

  const alert = () => page.getByRole("alert").innerText();
  await loadDeviceFile(page, "package.json", '{ "name": "x" }');
  await eventually(alert, /^package\.json: This is not a device description/);
  await loadDeviceFile(page, "info.json", "==========\nVULKANINFO");
  await eventually(alert, /^info\.json: This is not JSON/);
  assert.equal(await verdict(page)(), "Runs on Large.");
});

test("an invalid module runs on no device", async (t) => {
  const page = await openViewer(t, "", flawed);
  await page.getByRole("tab", { name: "Requirements" }).click();
  await page.getByRole("combobox", { name: "Device" }).selectOption({ index: 1 });
  await eventually(verdict(page), "Does not run on any Vulkan device.");
});

test("the entry-point menu narrows the needs", async (t) => {
  const twoStages = assemble(`; SPIR-V
; Version: 1.0
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %small "small"
OpEntryPoint GLCompute %large "large"
OpExecutionMode %small LocalSize 1 1 1
OpExecutionMode %large LocalSize 32 32 1
%void = OpTypeVoid
%signature = OpTypeFunction %void
${["small", "large"].map((it) => `%${it} = OpFunction %void None %signature\n%${it}_entry = OpLabel\nOpReturn\nOpFunctionEnd`).join("\n")}`);
  const page = await openViewer(t, "view=requirements", twoStages);
  const headline = () => page.locator(".headline").innerText();
  assert.match(await headline(), /1024 invocations/);
  await page.getByLabel("Entry point").selectOption({ index: 1 });
  await eventually(headline, "Needs nothing enabled on any device with Vulkan 1.0.");
  assert.equal(await page.getByRole("heading", { name: "What to enable" }).count(), 0);
});

test("a device file dropped on the page gives the verdict", needsShared, async (t) => {
  const page = await openPage(t, { path: "/?view=requirements" });
  await drop(page, [shared("cases/mesh-stage-ray-query/input.spv")]);
  await showsTab(page, "Requirements");
  await drop(page, [shared("devices/llvmpipe.json")]);
  await eventually(verdict(page), /^Does not run on llvmpipe/);
  await drop(page, [shared("devices/nvidia-rtx-4070.json")]);
  await eventually(verdict(page), /^Runs on NVIDIA/);
});

test("an OpenCL module says so in place of Vulkan's needs", async (t) => {
  const kernel = assemble(
    "OpCapability Kernel\nOpCapability Addresses\nOpMemoryModel Physical64 OpenCL",
  );
  const page = await openViewer(t, "view=requirements", kernel);
  assert.match(await page.locator(".headline").innerText(), /OpenCL module/);
  assert.deepEqual(await page.locator("#panel h2").allInnerTexts(), [
    "Capabilities",
    "Extensions",
    "SPIR-V version",
  ]);
});

test("the reference finds entries by name or number, and the detail pane has the same", async (t) => {
  const page = await openViewer(t, "view=reference selection=#1", flawed);
  await eventually(
    () => page.locator(".grammar details[open]").innerText(),
    /^Float16.*shaderFloat16/s,
  );

  const entry = page.getByRole("region", { name: "Chosen entry" });
  await page.getByLabel("Search the grammar").fill("BuiltIn 4424");
  await eventually(() => entry.innerText(), /^BaseVertex.*DrawParameters.*shaderDrawParameters/s);
  await page.getByLabel("Search the grammar").fill("load");
  await eventually(() => entry.getByRole("link").getAttribute("href"), /SPIRV\.html#OpLoad$/);
  await page.getByLabel("Search the grammar").fill("gl_FragCoord");
  await eventually(() => entry.innerText(), /^FragCoord/);
  await page.getByLabel("Search the grammar").fill("SPV_KHR_non_semantic_info");
  await eventually(
    () => entry.innerText(),
    /^SPV_KHR_non_semantic_info.*VK_KHR_shader_non_semantic_info/s,
  );
  await page.getByLabel("Search the grammar").fill("nothing of the kind");
  await page.getByText("The grammar has nothing by that name or number.").waitFor();
});
