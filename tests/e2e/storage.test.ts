import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { drop, openPage } from "../support/browser.ts";
import { fixture, scratchFolder } from "../support/files.ts";
import { exampleBytes, listedFiles, showsFile, showsTab } from "../support/page.ts";
import { eventually } from "../support/viewer.ts";
import { roadmapProfiles } from "../support/wasm.ts";

const histogram = exampleBytes("histogram.comp.spv");
const vertex = exampleBytes("mesh.vert.spv");
const viewer = (page: Page) => page.locator("spirv-inspector");
const firstValue = (page: Page) => page.getByRole("tabpanel").getByRole("textbox").first();

/** Every entry of the page's store, as JSON. */
function stored(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const result = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve) =>
        request.addEventListener("success", () => resolve(request.result)),
      );
    if ((await indexedDB.databases()).length === 0) return "[]";
    const database = await result(indexedDB.open("spirv-inspector"));
    return JSON.stringify(await result(database.transaction("work").objectStore("work").getAll()));
  });
}

test("a reload keeps the files, the device, the settings and the layout", async (t) => {
  const page = await openPage(t, { path: "/?beside=instructions" });
  await drop(page, { "device.json": JSON.stringify(roadmapProfiles()) });
  await page.getByText("The device is loaded").waitFor();
  await drop(page, { "a.spv": histogram, "b.spv": vertex });
  await showsTab(page, "Requirements");
  await eventually(() => stored(page), /b\.spv/);
  await page.evaluate(() =>
    history.replaceState(history.state, "", "?view=specialization&beside=instructions"),
  );
  await page.reload();
  await firstValue(page).fill("17");
  await firstValue(page).press("Enter");
  await page.getByRole("separator").press("ArrowLeft");
  const split = () => viewer(page).evaluate((element) => Reflect.get(element, "split"));
  const chosenSplit = await split();
  await eventually(() => stored(page), new RegExp(`"17".*"split":${chosenSplit}`));
  await page.getByText("Kept in this browser alone").waitFor();

  await page.reload();
  await showsFile(page, "a.spv");
  await eventually(() => firstValue(page).inputValue(), "17");
  await page.getByRole("region", { name: "Instructions" }).waitFor();
  assert.equal(await split(), chosenSplit);
  assert.equal(await listedFiles(page).count(), 2);
  await page.getByRole("button", { name: "Folder", exact: true }).click();
  await page.getByText(/^Device: /).waitFor();

  await page.getByRole("button", { name: "Close all" }).click();
  await eventually(() => stored(page), "[]");
  await page.reload();
  await page.getByText("Nothing is uploaded").waitFor();
  assert.equal(await listedFiles(page).count(), 0);
});

test("a large file, which is stored only once it is drawn, is kept too", async (t) => {
  const page = await openPage(t);
  await drop(page, { "padded.spv": Buffer.concat([vertex, Buffer.alloc(2 << 20)]) });
  await eventually(() => stored(page), /padded\.spv/);
  await page.reload();
  await showsFile(page, "padded.spv");
});

test("each tab gets its own work back", async (t) => {
  const page = await openPage(t);
  await drop(page, { "a.spv": vertex });
  await eventually(() => stored(page), /a\.spv/);
  const other = await page.context().newPage();
  await other.goto(new URL("/?example=compute", page.url()).href);
  await eventually(() => stored(page), /histogram/);
  await page.reload();
  await showsFile(page, "a.spv");
  assert.equal(await listedFiles(page).count(), 1);
});

test("work that version 1 stored opens, and that of an unknown version is passed over", async (t) => {
  const page = await openPage(t);
  await page.getByText("Nothing is uploaded").waitFor();
  const work = JSON.parse(readFileSync(fixture("stored-work-1.json"), "utf8"));
  await page.evaluate(
    async ([work, bytes]) => {
      const opening = indexedDB.open("spirv-inspector");
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      const transaction = opening.result.transaction("work", "readwrite");
      const store = transaction.objectStore("work");
      store.put(work, "work:1");
      store.put({ version: 99, savedAt: Date.now(), files: 0 }, "work:2");
      store.put(new Blob([Uint8Array.from(bytes)]), "content:1:0");
      await new Promise((resolve) => transaction.addEventListener("complete", resolve));
    },
    [work, [...histogram]],
  );
  const other = await page.context().newPage();
  await other.goto(new URL("/?view=specialization", page.url()).href);
  await showsFile(other, "kept.spv");
  await eventually(() => firstValue(other).inputValue(), "17");
});

test("a file is followed again after a reload", async (t) => {
  const page = await openPage(t);
  const path = join(scratchFolder({ "a.spv": vertex }), "a.spv");
  await drop(page, [path]);
  await eventually(() => stored(page), /a\.spv/);
  await page.reload();
  await showsFile(page, "a.spv");
  writeFileSync(path, histogram);
  await page.locator("spirv-inspector .header").getByText("GLCompute").waitFor();
});

for (const [cause, owner, method] of [
  ["full", "IDBObjectStore", "put"],
  ["forbidden", "IDBFactory", "open"],
]) {
  test(`storage that is ${cause} loses nothing that is open`, async (t) => {
    const page = await openPage(t);
    await page.addInitScript(`${owner}.prototype.${method} = () => { throw new DOMException("") }`);
    await page.reload();
    await page.getByText("Nothing is uploaded").waitFor();
    await drop(page, { "a.spv": vertex });
    await page.getByText("A reload will not keep these files").waitFor();
    await showsFile(page, "a.spv");
  });
}

test("a framed page stores nothing", async (t) => {
  const files = {
    "/host.html": `<iframe width="900" height="600" src="/?example=graphics"></iframe>`,
  };
  const page = await openPage(t, { path: "/host.html", files });
  await page.frameLocator("iframe").getByRole("tab", { name: "Instructions" }).click();
  await page.frameLocator("iframe").getByRole("grid", { name: "Instructions" }).waitFor();
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), []);
});

test("Back to a file that was closed says so", async (t) => {
  const page = await openPage(t);
  await drop(page, { "a.spv": vertex });
  await showsTab(page, "Overview");
  await page.getByRole("button", { name: "Close all" }).click();
  await page.goBack();
  await page.getByText("The file that was on show here is no longer open").waitFor();
});
