import assert from "node:assert/strict";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, drop, openPage } from "../support/browser.ts";
import { needsShared, scratchFolder, shared } from "../support/files.ts";
import {
  comparedPair,
  exampleBytes,
  listedFiles,
  showPageView,
  showsFile,
  showsTab,
} from "../support/page.ts";
import { eventually } from "../support/viewer.ts";
import { inspect } from "../support/wasm.ts";

const GLSL = "#version 450\nvoid main() {}\n";
const vertex = exampleBytes("mesh.vert.spv");
const fragment = exampleBytes("mesh.frag.spv");

function cArray(name: string, module: Buffer): string {
  const bytes = [...module].map((byte) => `0x${byte.toString(16)}`);
  return `const unsigned char ${name}[] = {${bytes.join(", ")}};\n`;
}

async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}

test("each example opens in a click, with no problems", async (t) => {
  const page = await openPage(t);
  await page.getByText("Nothing is uploaded").waitFor();
  for (const [title, file, tab] of [
    ["Graphics pipeline", "mesh.frag.spv", "Overview"],
    ["Compute", "histogram.comp.spv", "Overview"],
    ["Ray tracing", "path.rchit.spv", "Overview"],
    ["clspv kernel", "saxpy.spv", "Kernels"],
    ["With source", "raymarch.frag.spv", "Source"],
  ] as const) {
    await page.getByRole("button", { name: title }).click();
    await showsFile(page, file);
    await showsTab(page, tab);
    await page.getByRole("button", { name: "SPIR-V Inspector" }).click();
  }
  await showPageView(page, "Folder");
  await page.getByRole("button", { name: "All 8" }).waitFor();
  assert.equal(await page.getByRole("button", { name: "With problems" }).count(), 0);
});

test("the broken example opens at its problems, and no view calls it sound", async (t) => {
  const page = await openPage(t);
  await page.getByRole("button", { name: "Broken" }).click();
  await showsTab(page, "Problems");
  await drop(page, { "a.vert.spv": vertex });
  for (const view of ["Folder", "Pipeline", "Compare"] as const) {
    await showPageView(page, view);
    await page.getByRole("main").getByText("Invalid, 2 errors, 1 hazard").first().waitFor();
  }
});

test("the start screen's rehearsal leaves nothing, and no listener hears of it", async (t) => {
  const page = await openPage(t);
  await page.addInitScript(`
    globalThis.heard = [];
    addEventListener("spirv-load", ({ detail }) => heard.push(detail.report.instructionCount), true);
    new MutationObserver((changes) => {
      globalThis.isRehearsed ||= changes.some(({ target, removedNodes }) =>
        target === document.body && removedNodes[0]?.inert);
    }).observe(document, { childList: true, subtree: true });`);
  await page.reload();
  await eventually(() => page.evaluate("globalThis.isRehearsed"), true);
  await drop(page, { "mesh.vert.spv": vertex });
  await eventually(() => page.evaluate("heard"), [inspect(vertex).instructionCount]);
});

test("a file is known by its content, not by its name", async (t) => {
  const page = await openPage(t);
  await drop(page, { "module.json": vertex });
  await showsFile(page, "module.json");
  await drop(page, { "report.json": JSON.stringify(inspect(vertex), null, 2) });
  await page.getByRole("alert").getByText("report.json: This is a report").waitFor();
  await drop(page, { "mesh.h": cArray("mesh", fragment) });
  await showPageView(page, "Folder");
  const size = `${(fragment.length / 1024).toFixed(1)} KB`;
  await page.getByRole("row").filter({ hasText: "mesh.h" }).getByText(size).waitFor();
});

test("files arrive by drop, file input and paste, and can be switched and closed", async (t) => {
  const page = await openPage(t, { context: { permissions: ["clipboard-write"] } });
  await drop(page, { "mesh.vert.spv": vertex });
  await showsFile(page, "mesh.vert.spv");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "mesh.frag.spv", mimeType: "", buffer: fragment });
  await showsFile(page, "mesh.frag.spv");
  await paste(page, exampleBytes("saxpy.spv").toString("base64"));
  await showsFile(page, "Pasted text");
  assert.equal(await listedFiles(page).count(), 3);

  await listedFiles(page).getByText("mesh.vert.spv").click();
  await showsFile(page, "mesh.vert.spv");
  assert.match(await page.title(), /^mesh.vert.spv/);
  await page.getByRole("button", { name: "Close mesh.vert.spv" }).click();
  await showsFile(page, "mesh.frag.spv");
  await page.getByRole("button", { name: "Close all" }).click();
  await page.getByText("Nothing is uploaded").waitFor();
});

test("text pasted into a search box is not taken for a module", async (t) => {
  const page = await openPage(t, {
    path: "/?example=compute&view=instructions",
    context: { permissions: ["clipboard-write"] },
  });
  await page.getByRole("searchbox").click();
  await paste(page, "OpAtomicIAdd");
  assert.equal(await page.getByRole("searchbox").inputValue(), "OpAtomicIAdd");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a file that is not SPIR-V gets its message, and what was open stays open", async (t) => {
  const page = await openPage(t);
  await drop(page, { "empty.spv": "" });
  await page
    .getByRole("alert")
    .getByText(/empty\.spv: .*empty/)
    .waitFor();
  await drop(page, { "mesh.vert.spv": vertex });
  await showsFile(page, "mesh.vert.spv");
  await drop(page, { "shader.frag": GLSL });
  await page
    .getByRole("alert")
    .getByText(/shader\.frag: .*GLSL/)
    .waitFor();
  await showsFile(page, "mesh.vert.spv");
  assert.equal(await listedFiles(page).count(), 1);
});

test("a file over the limit is refused before it is read", async (t) => {
  const page = await openPage(t);
  const huge = join(scratchFolder({ "huge.spv": vertex }), "huge.spv");
  truncateSync(huge, (256 << 20) + 4);
  await page.evaluate(() => {
    for (const method of ["arrayBuffer", "bytes", "stream"]) {
      Reflect.set(File.prototype, method, () => console.error(`the file was read by ${method}()`));
    }
  });
  await drop(page, [huge]);
  await page
    .getByRole("alert")
    .getByText(/huge\.spv: .*256 MiB/)
    .waitFor();
});

test("one bad file among several is listed with its error and stops nothing", async (t) => {
  const page = await openPage(t);
  await drop(page, { "a.frag": GLSL, "b.spv": vertex, "c.spv": fragment });
  await showsFile(page, "b.spv");
  await page
    .getByRole("alert")
    .getByText(/a\.frag: .*GLSL/)
    .waitFor();
  await listedFiles(page).getByText("a.frag").click();
  await page
    .getByRole("main")
    .getByText(/GLSL source/)
    .waitFor();
  assert.equal(await listedFiles(page).count(), 3);
});

test("a header with several arrays offers them all", async (t) => {
  const page = await openPage(t);
  await drop(page, { "shaders.h": cArray("mesh_vs", vertex) + cArray("mesh_fs", fragment) });
  await showsFile(page, "shaders.h: mesh_vs (line 1)");
  await listedFiles(page).getByText("shaders.h: mesh_fs (line 2)").click();
  await showsFile(page, "shaders.h: mesh_fs (line 2)");
  await showPageView(page, "Pipeline");
  await page.getByText("The 2 stages fit together.").waitFor();
});

test("a device file dropped anywhere goes to the device check", needsShared, async (t) => {
  const page = await openPage(t, { path: "/?example=ray-tracing" });
  await showsFile(page, "path.rchit.spv");
  await drop(page, { "wrong.json": "{}" });
  await page
    .getByRole("alert")
    .getByText(/^wrong\.json: /)
    .waitFor();
  await drop(page, [shared("devices/apple-m1.json")]);
  await showsTab(page, "Requirements");
  await page.getByRole("tabpanel").getByText("Does not run").waitFor();
  assert.equal(await listedFiles(page).count(), 3);
});

test("a file that is rebuilt and dropped again can be compared with its earlier build", async (t) => {
  const page = await openPage(t);
  const path = join(scratchFolder({ "a.spv": vertex }), "a.spv");
  await drop(page, [path]);
  await showsFile(page, "a.spv");
  writeFileSync(path, fragment);
  await drop(page, [path]);
  await showsFile(page, "a.spv");
  await page.getByRole("button", { name: "What changed" }).click();
  await eventually(() => comparedPair(page), ["a.spv (previous build)", "a.spv"]);
  await page
    .locator("spirv-compare")
    .getByText(/trilinear/)
    .first()
    .waitFor();
});

test("markup in a file name stays text", async (t) => {
  const page = await openPage(t);
  const name = `<img src=x onerror="console.error(1)">`;
  await drop(page, { [`${name}.vert.spv`]: vertex, [`${name}.frag.spv`]: fragment, [name]: GLSL });
  await showsFile(page, `${name}.frag.spv`);
  for (const view of ["Pipeline", "Folder"] as const) {
    await showPageView(page, view);
    await page.getByRole("main").getByText(`${name}.vert.spv`).first().waitFor();
    assert.equal(await page.locator("img[src=x]").count(), 0);
  }
});

test("the page's policy refuses inline scripts", async (t) => {
  const page = await openPage(t, { expectedErrors: /Content Security Policy/ });
  const ran = await page.evaluate(() => {
    document.body.append(
      Object.assign(document.createElement("script"), { text: "window.ran = true" }),
    );
    return "ran" in window;
  });
  assert.equal(ran, false);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
] as const) {
  test(`the page is accessible and fits, ${colorScheme} at ${width} px`, async (t) => {
    const page = await openPage(t, { context: { colorScheme, viewport: { width, height: 800 } } });
    const check = async () => {
      await assertAccessible(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    };
    await page.getByText("Nothing is uploaded").waitFor();
    await check();
    await drop(page, { "a.vert.spv": vertex, "a.frag.spv": fragment, "notes.txt": GLSL });
    await showsFile(page, "a.frag.spv");
    await check();
    await page.getByRole("button", { name: "Share" }).click();
    await page.getByRole("dialog").waitFor();
    await check();
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await showPageView(page, "Folder");
    await page.getByRole("grid", { name: "Needs" }).waitFor();
    await check();
    await showPageView(page, "Pipeline");
    await page.getByText("The 2 stages fit together.").waitFor();
    await check();
    await showPageView(page, "Compare");
    await page
      .locator("spirv-compare")
      .getByText(/trilinear/)
      .first()
      .waitFor();
    await check();
  });
}
