/** What holds for every view. The tests find the tabs by themselves, so they cover a new one. */
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { ROOT } from "../../tools/lib/paths.ts";
import { assertAccessible } from "../support/browser.ts";
import { example } from "../support/files.ts";
import {
  faulty,
  forEachView,
  heard,
  hostile,
  openViewer,
  setAttributes,
  tour,
} from "../support/viewer.ts";

const SAMPLES = [
  { name: "invalid", module: faulty, selection: "#22" },
  { name: "hostile", module: hostile, selection: "%10" },
  { name: "saxpy", module: readFileSync(example("saxpy.spv")), selection: "#20" },
  { name: "cut short", module: tour.slice(0, -6), selection: "%22" },
];

async function axeFindings(page: Page): Promise<string[]> {
  const findings: string[] = [];
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await assertAccessible(page).catch((error) =>
      findings.push(`${colorScheme}: ${error.actual ?? error}`),
    );
  }
  return findings;
}

function sidewaysOverflow(page: Page): Promise<number[]> {
  return page
    .locator("html, #panel, #details")
    .evaluateAll((boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth));
}

test("axe-core finds nothing on any view, light or dark", async (t) => {
  const findings: string[] = [];
  const seen = new Set<string>();
  for (const { name, module, selection } of SAMPLES) {
    const page = await openViewer(t, `selection=${selection} highlight=#2-30 validate`, module);
    await heard(page, "spirv-validate");
    await forEachView(page, async (title) => {
      // axe is slow, so each view meets it once, but for those that show a module's problems.
      if (seen.has(title.toLowerCase()) && !["Overview", "Instructions"].includes(title)) return;
      seen.add(title.toLowerCase());
      findings.push(...(await axeFindings(page)).map((finding) => `${name}, ${title}, ${finding}`));
    });
  }
  assert.deepEqual(findings, []);
  assert.deepEqual(
    [...seen].sort(),
    readdirSync(join(ROOT, "www/views"))
      .filter((name) => existsSync(join(ROOT, "www/views", name, "tab.ts")))
      .sort(),
    "a view has no sample",
  );
});

test("axe-core finds nothing on the menus and an error", async (t) => {
  const page = await openViewer(t, "view=instructions", tour, { files: { "/zero.spv": "" } });
  await page.getByRole("button", { name: "Outline" }).click();
  await page.getByRole("searchbox", { name: "Search instructions" }).fill("45");
  await setAttributes(page, { src: "zero.spv" });
  await page.getByRole("alert").waitFor();
  for (const [menu, item] of [
    ["Export", "Disassembly"],
    ["Keyboard shortcuts", "This help"],
  ] as const) {
    await page.getByRole("button", { name: menu }).click();
    await page.getByText(item).waitFor();
    assert.deepEqual(await axeFindings(page), []);
    await page.keyboard.press("Escape");
  }
});

test("markup in names, strings and the file name stays text in every view", async (t) => {
  const page = await openViewer(t, 'file-name="<img src=x id=injected>.spv"', hostile);
  await page.getByText("<img src=x id=injected>.spv").waitFor();
  await forEachView(page, async (title) => {
    for (const selection of ["%1", "%2", "%8", "%12"]) {
      await setAttributes(page, { selection });
      assert.equal(await page.locator("img, #injected").count(), 0, title);
    }
  });
  await page.getByRole("tab", { name: "Types" }).click();
  await page.getByRole("gridcell", { name: "struct ]]><img src=x id=injected>" }).waitFor();
});

test("no view is wider than a 360 px screen", async (t) => {
  const findings: string[] = [];
  const context = { viewport: { width: 360, height: 740 } };
  for (const { name, module, selection } of SAMPLES) {
    const page = await openViewer(t, `selection=${selection} validate`, module, { context });
    await heard(page, "spirv-validate");
    await forEachView(page, async (title) => {
      const excess = await sidewaysOverflow(page);
      if (excess.some(Boolean))
        findings.push(`${name}, ${title}: page, view and details overflow by ${excess}`);
    });
  }
  assert.deepEqual(findings, []);
});
