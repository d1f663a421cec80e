// What release 0.1 documented for the element and the page's URL.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { openPage } from "../support/browser.ts";
import { fixture } from "../support/files.ts";
import { exampleBytes, showsFile, showsTab } from "../support/page.ts";
import {
  eventually,
  grid,
  heard,
  openHost,
  openViewer,
  rowTexts,
  setAttributes,
} from "../support/viewer.ts";

const fragment = exampleBytes("mesh.frag.spv");
const viewer = (page: Page) => page.locator("spirv-inspector");
const details = (page: Page) => page.getByRole("group", { name: "Details" });
const shownView = (page: Page) => page.getByRole("tabpanel").first().getAttribute("data-view");
const scheme = (page: Page) =>
  page.locator("[part=frame]").evaluate((frame) => getComputedStyle(frame).colorScheme);

/** The listing is limited to #10-12, with #11 marked, and `outColor` is selected. */
async function showsPartOfListing(page: Page): Promise<void> {
  const indexes = async (selector?: string) =>
    (await rowTexts(grid(page, "Instructions"), selector)).flatMap((row) => /^\d+/.exec(row) ?? []);
  await eventually(indexes, ["10", "11", "12"]);
  await eventually(() => indexes(".highlighted"), ["11"]);
  await details(page).getByText("outColor").first().waitFor();
  assert.deepEqual(await page.getByRole("tab").allInnerTexts(), ["Types", "Instructions"]);
  assert.equal(await scheme(page), "dark");
}

const SETTINGS = {
  view: "instructions",
  views: "types instructions",
  "entry-point": "main",
  range: "#10-12",
  highlight: "#11",
  theme: "dark",
};

test("the attributes and events of release 0.1 work", async (t) => {
  const all = { ...SETTINGS, selection: "%outColor", "file-name": "lit.spv", shortcuts: "page" };
  const attributes = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  const page = await openViewer(t, attributes.join(" "), fragment, { expectedErrors: /404/ });
  await showsFile(page, "lit.spv");
  await showsPartOfListing(page);
  assert.equal((await viewer(page).boundingBox())?.height, 700);
  assert.equal(await page.evaluate("heard[0].detail.report.entryPoints[0].name"), "main");

  await page.keyboard.press("1");
  const [{ view, selection, entryPoint } = {}] = await heard(page, "spirv-navigate");
  assert.deepEqual([view, selection, entryPoint], ["types", "%outColor", "main"]);
  assert.equal(await viewer(page).getAttribute("view"), "types");

  await setAttributes(page, { src: "missing.spv" });
  assert.match(String((await heard(page, "spirv-error"))[0]?.message), /404/);
});

test("the ways to give a module, and the view names, of release 0.1 work", async (t) => {
  const text = readFileSync(fixture("viewer/tour.spvasm"), "utf8");
  const action = `<button slot="actions">Ours</button>`;
  const page = await openHost(t, `<spirv-inspector><pre>${text}</pre>${action}</spirv-inspector>`);
  await heard(page, "spirv-load");
  await page.getByRole("button", { name: "Ours" }).waitFor();
  let loads = 1;
  for (const [property, name, views] of [
    ["bytes", "saxpy.spv", "kernels specialization"],
    ["file", "raymarch.frag.spv", "source graphs statistics reference"],
    ["bytes", "mesh.frag.spv", "overview instructions types decorations"],
    ["file", "mesh.vert.spv", "requirements resources interface"],
  ] as const) {
    await viewer(page).evaluate(
      (element, [property, numbers]) => {
        const bytes = Uint8Array.from(numbers);
        Reflect.set(element, property, property === "file" ? new Blob([bytes]) : bytes);
      },
      [property, [...exampleBytes(name)]] as const,
    );
    await heard(page, "spirv-load", ++loads);
    for (const view of views.split(" ")) {
      await setAttributes(page, { view });
      await eventually(() => shownView(page), view);
    }
  }
});

test("the URL parameters of release 0.1 work", async (t) => {
  const query = new URLSearchParams({ ...SETTINGS, file: "b.spv", select: "%outColor" });
  const page = await openPage(t, {
    path: `/index.html?src=a.spv&src=b.spv&${query}`,
    files: { "/a.spv": exampleBytes("mesh.vert.spv"), "/b.spv": fragment },
  });
  await showsFile(page, "b.spv");
  await showsPartOfListing(page);
  assert.equal(await viewer(page).getAttribute("entry-point"), "main");

  for (const [example, view, text] of [
    ["graphics", "pipeline", "The 2 stages fit together."],
    ["graphics", "compare", "Where instructions differ"],
    ["ray-tracing", "folder", "path.rmiss.spv"],
    ["compute", "", "histogram.comp.spv"],
    ["kernel", "", "saxpy.spv"],
    ["source", "", "raymarch.frag.spv"],
  ] as const) {
    await page.goto(new URL(`/?example=${example}&view=${view}`, page.url()).href);
    await page.getByRole("main").getByText(text).first().waitFor();
  }
});

test("a link that release 0.1 wrote opens its module, view and selection", async (t) => {
  const path = readFileSync(fixture("release-0.1/share-link.txt"), "utf8").trim();
  const page = await openPage(t, { path });
  await showsFile(page, "path.rmiss.spv");
  await showsTab(page, "Instructions");
  await details(page).getByText("main").first().waitFor();
});
