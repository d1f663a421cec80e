import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { dropPaths } from "../../lib/chromium.ts";
import { largeModule } from "../../lib/corpus.ts";
import { DIST } from "../../lib/paths.ts";
import { serve } from "../../lib/server.ts";
import { withBrowser } from "../browser.ts";
import { figure, type Row, table } from "../markdown.ts";

const NOP = Buffer.from([0, 0, 1, 0]);
const TIMEOUT_MS = 300_000;

/** The browser reports each task of over 50 ms on the page's thread. */
const PROBES = `
  globalThis.longTasks = [];
  globalThis.validations = 0;
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
  addEventListener("spirv-validate", () => validations++);`;

function steps(
  page: Page,
  [before, after]: [string, string],
): Record<string, () => Promise<unknown>> {
  const open = async (path: string, count: number) => {
    await dropPaths(page, [path]);
    await page.waitForFunction(`validations >= ${count}`);
  };
  const save = (title: string) => async () => {
    await page.getByRole("button", { name: "Export" }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: title }).click();
    await (await download).path();
  };
  return {
    "Open and validate": () => open(before, 1),
    "Scroll the listing": async () => {
      await page.getByRole("tab", { name: "Instructions" }).click();
      await page.getByRole("grid", { name: "Instructions" }).hover();
      for (let turn = 0; turn < 100; turn++) await page.mouse.wheel(0, 300);
    },
    "Export the report": save("JSON report"),
    "Export the disassembly": save("Disassembly"),
    "Export a C array": save("C array"),
    "Open a second build and compare": async () => {
      await open(after, 2);
      await page.locator("spirv-sidebar").getByText("Compare", { exact: true }).click();
      await page.getByRole("grid", { name: "Instructions before and after" }).waitFor();
    },
  };
}

async function measure(page: Page, paths: [string, string]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [label, step] of Object.entries(steps(page, paths))) {
    const start = performance.now();
    await step();
    const elapsed = performance.now() - start;
    // The observer hears of a task some time after it.
    await page.waitForTimeout(200);
    const longest = await page.evaluate<number>("Math.max(0, ...longTasks.splice(0))");
    rows.push([label, figure(elapsed), longest === 0 ? "under 50" : figure(longest)]);
  }
  return rows;
}

export default async function responsiveness(): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "spirv-inspector-"));
  const paths: [string, string] = [largeModule("50mb"), join(folder, "rebuilt.spv")];
  writeFileSync(paths[1], Buffer.concat([readFileSync(paths[0]), NOP]));
  const server = await serve({ folders: { "/": DIST } });
  try {
    const rows = await withBrowser(async (browser) => {
      // The page's policy would refuse the conditions that are waited for.
      const page = await browser.newPage({ bypassCSP: true });
      page.setDefaultTimeout(TIMEOUT_MS);
      await page.addInitScript(PROBES);
      await page.goto(server.origin, { waitUntil: "networkidle" });
      return measure(page, paths);
    });
    return `## The page's thread

The 50 MB module in Chromium, one run. The target for the longest task is 100 ms.

${table(["Step", "Whole step, ms", "Longest task, ms"], rows)}`;
  } finally {
    server.close();
    rmSync(folder, { recursive: true });
  }
}
