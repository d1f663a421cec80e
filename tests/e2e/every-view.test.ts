/** What holds for all views, those yet to be written included. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible } from "../support/browser.ts";
import { example, fixture } from "../support/files.ts";
import { forEachView, openViewer, setAttributes, tour } from "../support/viewer.ts";
import { assemble } from "../support/wasm.ts";

const hostile = assemble(readFileSync(fixture("viewer/hostile-names.spvasm"), "utf8"));

/** Between them they have every view, and problems to report. */
const SAMPLES = [
  { module: hostile, selection: "%12" },
  { module: readFileSync(example("saxpy.spv")), selection: "#20" },
  { module: tour.slice(0, -6), selection: "%22" },
];

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe-core finds nothing on any view, ${colorScheme}`, async (t) => {
    const findings: string[] = [];
    for (const { module, selection } of SAMPLES) {
      const page = await openViewer(t, `selection=${selection} highlight=#2-30`, module, {
        context: { colorScheme },
      });
      await forEachView(page, (title) =>
        assertAccessible(page).catch((error) => void findings.push(`${title}: ${error.actual}`)),
      );
    }
    assert.deepEqual(findings, []);
  });

  test(`axe-core finds nothing on the menus and an error, ${colorScheme}`, async (t) => {
    const page = await openViewer(t, "view=instructions", tour, {
      context: { colorScheme },
      files: { "/zero.spv": "" },
    });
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
      await assertAccessible(page);
      await page.keyboard.press("Escape");
    }
  });
}

test("markup in names, strings and the file name stays text in every view", async (t) => {
  const page = await openViewer(t, 'file-name="<img src=x id=injected>.spv"', hostile);
  await page.getByText("<img src=x id=injected>.spv").waitFor();
  for (const selection of ["%1", "%2", "%8", "%12"]) {
    await setAttributes(page, { selection });
    await forEachView(page, async (title) =>
      assert.equal(await page.locator("img, #injected").count(), 0, title),
    );
  }
  await page.getByRole("tab", { name: "Types" }).click();
  await page.getByRole("gridcell", { name: "struct ]]><img src=x id=injected>" }).waitFor();
});

test("no view is wider than a 360 px screen", async (t) => {
  const page = await openViewer(t, "selection=%22", tour, {
    context: { viewport: { width: 360, height: 740 } },
  });
  await forEachView(page, async (title) => {
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360, title);
    assert.equal(
      await page.locator("#panel").evaluate((panel) => panel.scrollWidth - panel.clientWidth),
      0,
      title,
    );
  });
});
