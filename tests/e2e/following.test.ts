import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { computeShader, repeat } from "../../tools/lib/awkward.ts";
import { drop, openPage } from "../support/browser.ts";
import { scratchFolder } from "../support/files.ts";
import { comparedPair, exampleBytes, listedFiles, showsFile, showsTab } from "../support/page.ts";
import { eventually, grid, isInSight, selectedRows } from "../support/viewer.ts";
import { assemble } from "../support/wasm.ts";

/** Each extra instruction shifts the index and the id of all that follow it. */
function build(extra: number): Uint8Array {
  const added = repeat(extra, (i) => `%extra${i} = OpNot %uint %one`);
  const chain = repeat(300, (i) => `%v${i} = OpIAdd %uint ${i ? `%v${i - 1}` : "%one"} %one`);
  const body = `${added}\n${chain}\n%last = OpBitCount %uint %v299`;
  return assemble(computeShader({ body }));
}

const row = (page: Page, text: string) =>
  grid(page, "Instructions").getByRole("row").filter({ hasText: text });
const whatChanged = (page: Page) => page.getByRole("button", { name: "What changed" });

/** Selects an instruction near the end, lets `rebuild` happen, and finds the view still on it. */
async function staysThrough(page: Page, rebuild: () => unknown): Promise<void> {
  await grid(page, "Instructions").press("End");
  await row(page, "OpBitCount").getByText("OpBitCount").click();
  await eventually(() => selectedRows(page), /OpBitCount/);
  const index = async () => Number.parseInt((await selectedRows(page))[0] ?? "", 10);
  const before = await index();
  await rebuild();
  await eventually(index, before + 100);
  assert.match(String(await selectedRows(page)), /OpBitCount/);
  assert.ok(await isInSight(row(page, "OpBitCount")));
  assert.equal(await listedFiles(page).count(), 1);
  await whatChanged(page).click();
  await page.getByText("0 changed, 100 added, 0 removed").waitFor();
  assert.deepEqual(await comparedPair(page), ["a.spv (previous build)", "a.spv"]);
}

test("a dropped file that changes on disk reloads, and the selection stays", async (t) => {
  const page = await openPage(t, { path: "/?view=instructions" });
  const path = join(scratchFolder({ "a.spv": build(0) }), "a.spv");
  await drop(page, [path]);
  await staysThrough(page, () => writeFileSync(path, build(100)));
});

test("so does a file that is dropped again", async (t) => {
  const page = await openPage(t, { path: "/?view=instructions" });
  await drop(page, { "a.spv": build(0) });
  await staysThrough(page, () => drop(page, { "a.spv": build(100) }));
});

test("so does a watched address", async (t) => {
  const files = { "/a.spv": build(0) };
  const page = await openPage(t, { path: "/?src=a.spv&watch&view=instructions", files });
  await staysThrough(page, () => Object.assign(files, { "/a.spv": build(100) }));
});

test("the scroll position stays on the same instruction", async (t) => {
  const page = await openPage(t, { path: "/?view=instructions" });
  await drop(page, { "a.spv": build(0) });
  await grid(page, "Instructions").press("End");
  const last = row(page, "OpBitCount");
  await eventually(() => isInSight(last), true);
  const before = await last.innerText();
  await drop(page, { "a.spv": build(100) });
  await eventually(async () => (await last.innerText()) !== before && isInSight(last), true);
});

test("a failed build leaves the last good one on show, until the next good one", async (t) => {
  const page = await openPage(t);
  const path = join(scratchFolder({ "a.spv": exampleBytes("mesh.vert.spv") }), "a.spv");
  await drop(page, [path]);
  await showsFile(page, "a.spv");
  writeFileSync(path, "");
  await page.getByRole("alert").getByText("The last build that opened stays on show").waitFor();
  await page.locator("spirv-inspector .header").getByText("Vertex").waitFor();
  writeFileSync(path, exampleBytes("mesh.frag.spv"));
  await page.locator("spirv-inspector .header").getByText("Fragment").waitFor();
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("a rebuilt folder loses what has gone, and its old build can be compared", async (t) => {
  const page = await openPage(t);
  const first = { "out/a.spv": build(0), "out/b.spv": build(1), "out/c.spv": build(2) };
  await drop(page, [join(scratchFolder(first), "out")]);
  await page.getByRole("button", { name: "All 3" }).waitFor();
  await drop(page, [join(scratchFolder({ "out/a.spv": build(0), "out/b.spv": build(5) }), "out")]);
  await page.getByText("1 module changed, 0 new, 1 gone").waitFor();
  await page.getByRole("button", { name: "All 2" }).waitFor();
  await whatChanged(page).click();
  await page.getByText("0 changed, 4 added, 0 removed").waitFor();
  await page.getByRole("combobox", { name: "Before" }).selectOption("out/c.spv (previous build)");
  await page.getByText("0 changed, 3 added, 0 removed").waitFor();
});

test("a folder's file that has changed is read again, or else the page says so", async (t) => {
  const page = await openPage(t);
  const vertex = exampleBytes("mesh.vert.spv");
  const root = scratchFolder({ "dropped/a.spv": vertex, "picked/b.spv": vertex });
  await drop(page, [join(root, "dropped")]);
  await page.getByRole("button", { name: "All 1" }).waitFor();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Add a folder" }).click();
  await (await chooser).setFiles(join(root, "picked"));
  await page.getByRole("button", { name: "All 2" }).waitFor();
  writeFileSync(join(root, "dropped/a.spv"), exampleBytes("mesh.frag.spv"));
  rmSync(join(root, "picked/b.spv"));

  await listedFiles(page).getByText("a.spv").click();
  await page.locator("spirv-inspector .header").getByText("Fragment").waitFor();
  await listedFiles(page).getByText("b.spv").click();
  await page.getByText("picked/b.spv has changed or moved since it was opened").waitFor();
  await showsTab(page, "Overview");
});
