import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { drop, openPage } from "../support/browser.ts";
import { example, modulesUnder, needsShared, scratchFolder, shared } from "../support/files.ts";
import { exampleBytes, showsFile, showsTab } from "../support/page.ts";

const BUILD = {
  "build/raster/mesh.vert.spv": exampleBytes("mesh.vert.spv"),
  "build/raster/mesh.frag.spv": exampleBytes("mesh.frag.spv"),
  "build/rays/path.rgen.spv": exampleBytes("path.rgen.spv"),
  "build/rays/cut.spv": exampleBytes("path.rmiss.spv").subarray(0, 1002),
  "build/empty.spv": "",
  "build/README.md": "# Shaders",
  "build/.git/index": "not looked at",
};

const buildFolder = () => join(scratchFolder(BUILD), "build");
const moduleGrid = (page: Page) => page.getByRole("grid", { name: "Modules" });
const shownPaths = (page: Page) => moduleGrid(page).locator("td.path").allInnerTexts();

async function exported(page: Page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Export JSON" }).click(),
  ]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

test("a folder is a table that sorts, filters and opens its modules", async (t) => {
  const page = await openPage(t);
  await drop(page, [buildFolder()]);
  await page.getByRole("button", { name: "All 5" }).waitFor();

  await moduleGrid(page).getByRole("button", { name: "Size" }).click();
  assert.deepEqual(await shownPaths(page), [
    "empty.spv",
    "rays/cut.spv",
    "raster/mesh.vert.spv",
    "rays/path.rgen.spv",
    "raster/mesh.frag.spv",
  ]);
  await page.getByRole("button", { name: "With problems 2" }).click();
  assert.deepEqual(await shownPaths(page), ["empty.spv", "rays/cut.spv"]);
  await page.getByRole("button", { name: "Other files 1" }).click();
  assert.deepEqual(await shownPaths(page), ["README.md"]);
  await page.getByRole("button", { name: "All 5" }).click();

  await page
    .getByRole("grid", { name: "Needs" })
    .getByText("runtimeDescriptorArray", { exact: true })
    .click();
  assert.deepEqual(await shownPaths(page), ["raster/mesh.frag.spv"]);
  await page.getByRole("button", { name: /^Needs / }).click();
  await page.getByRole("searchbox", { name: "Filter modules" }).fill("vertex");
  assert.deepEqual(await shownPaths(page), ["raster/mesh.vert.spv"]);

  await moduleGrid(page).getByText("mesh.vert.spv").click();
  await showsFile(page, "mesh.vert.spv");
  await page.goBack();
  await moduleGrid(page).waitFor();
  assert.deepEqual(await shownPaths(page), ["raster/mesh.vert.spv"]);
});

test("a folder can be picked, and exports as JSON", async (t) => {
  const page = await openPage(t);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Choose a folder" }).click(),
  ]);
  await chooser.setFiles(buildFolder());
  await page.getByRole("button", { name: "All 5" }).waitFor();
  const { modules, errors, needs } = await exported(page);
  assert.deepEqual(
    errors.map(({ path }: { path: string }) => path),
    ["build/empty.spv", "build/README.md"],
  );
  assert.equal(modules.length, 4);
  const { path, version, entryPoints } = modules[0];
  assert.deepEqual(
    [path, version, entryPoints],
    ["build/raster/mesh.frag.spv", "1.3", [{ name: "main", executionModel: "Fragment" }]],
  );
  assert.deepEqual(
    needs.find(({ name }: { name: string }) => name === "RuntimeDescriptorArray").modules,
    ["build/raster/mesh.frag.spv"],
  );
});

test("a capability filters by itself, and the export holds what is shown", async (t) => {
  const page = await openPage(t);
  const files = {
    "build/Geometry/Shader.spv": exampleBytes("path.rgen.spv"),
    "build/a.spv": exampleBytes("mesh.vert.spv"),
    "build/a.spv.d": "a.spv: a.vert",
    "build/a.spv.yaml": "module: a",
  };
  await drop(page, [join(scratchFolder(files), "build")]);
  await page.getByRole("button", { name: "Other files 2" }).waitFor();
  const filter = page.getByRole("searchbox", { name: "Filter modules" });
  for (const [query, paths] of [
    ["Geometry", []],
    ["geometry", ["Geometry/Shader.spv"]],
    ["Shader", ["a.spv"]],
  ] as const) {
    await filter.fill(query);
    assert.deepEqual(await shownPaths(page), paths);
  }
  const { modules, errors } = await exported(page);
  assert.deepEqual([modules.length, modules[0].validity, errors], [1, "valid", []]);
});

test("with a device file, the table says which modules will not run", needsShared, async (t) => {
  const page = await openPage(t);
  await drop(page, [buildFolder()]);
  await page.getByRole("button", { name: "All 5" }).waitFor();
  await drop(page, [shared("devices/apple-m1.json")]);
  await page.getByRole("button", { name: "Will not run 2" }).click();
  assert.deepEqual(await shownPaths(page), ["rays/cut.spv", "rays/path.rgen.spv"]);
  await moduleGrid(page).getByText("path.rgen.spv").click();
  await showsTab(page, "Requirements");
  await page.goBack();

  await drop(page, [shared("devices/nvidia-rtx-4070.json")]);
  await moduleGrid(page).getByText("Runs").nth(2).waitFor();
  const cut = moduleGrid(page).getByRole("row").filter({ hasText: "cut.spv" });
  assert.doesNotMatch(await cut.innerText(), /Runs/);
  assert.equal(await moduleGrid(page).evaluate((list) => list.scrollWidth - list.clientWidth), 0);
});

/** Room for a summary. The average module of the corpus is 4 KB, so keeping them would not fit. */
const MAX_HEAP_BYTES_PER_FILE = 1500;

async function heapBytes(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  return usedSize + backingStorageSize;
}

test("the corpus loads, and then ten times as much, in little memory", needsShared, async (t) => {
  const page = await openPage(t);
  page.setDefaultTimeout(300_000);
  const modules = modulesUnder(shared("corpus"));
  const copy = (top: string, name: string) =>
    modules.map((path) => [
      `${top}/${name}/${relative(shared("corpus"), path)}`,
      readFileSync(path),
    ]);
  const load = async (top: string, names: string[], total: number) => {
    const files = names.flatMap((name) => copy(top, name));
    await drop(page, [join(scratchFolder(Object.fromEntries(files)), top)]);
    await page
      .getByRole("button", { name: `All ${total.toLocaleString("en")}`, exact: true })
      .waitFor();
    await page.getByRole("button", { name: "Cancel" }).waitFor({ state: "detached" });
    return heapBytes(page);
  };
  const withOne = await load("one", ["0"], modules.length);
  const withTen = await load("nine", [..."123456789"], modules.length * 10);
  const perFile = Math.round((withTen - withOne) / (modules.length * 9));
  t.diagnostic(`${perFile} bytes for each further file`);
  assert.ok(perFile < MAX_HEAP_BYTES_PER_FILE);
  assert.ok((await page.locator("tr").count()) < 200);

  const listed = (await exported(page)).modules;
  assert.equal(listed.length, modules.length * 10);
  await moduleGrid(page).press("End");
  await page.keyboard.press("Enter");
  await showsFile(page, basename(listed.at(-1).path));
});

test("an entry that cannot be read is listed with its error, and stops nothing", async (t) => {
  const page = await openPage(t);
  await page.evaluate(() => {
    // Chromium has no global name for the class of file entries, so one is taken from the drop.
    addEventListener(
      "drop",
      ({ dataTransfer }) => {
        const entry = dataTransfer?.items[0]?.webkitGetAsEntry();
        Object.getPrototypeOf(entry).file = new Proxy(Object.getPrototypeOf(entry).file, {
          apply: (file, self, [resolve, reject]) =>
            self.name === "cut.spv"
              ? reject(new Error("Denied."))
              : file.call(self, resolve, reject),
        });
      },
      true,
    );
  });
  await drop(page, [example("saxpy.spv"), buildFolder()]);
  await page.getByRole("button", { name: "All 6" }).waitFor();
  await moduleGrid(page).getByText("It cannot be read. Denied.").waitFor();
});

test("reading a folder shows progress, and can be cancelled", async (t) => {
  const page = await openPage(t);
  // Only the first batch reaches the worker, so the work is still under way at any later time.
  await page.evaluate(() => {
    Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
      apply(post, worker, parameters) {
        const isLastBatch = parameters[0].length === 100 - 64;
        if (!isLastBatch) Reflect.apply(post, worker, parameters);
      },
    });
  });
  const files = Array.from({ length: 100 }, (_, index) => [
    `${index}.spv`,
    exampleBytes("saxpy.spv"),
  ]);
  await drop(page, [scratchFolder(Object.fromEntries(files))]);
  await page.getByText("64 of 100").waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  await moduleGrid(page).getByText("63.spv").waitFor();
  await page.getByText("64 files", { exact: true }).waitFor();
});
