import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { DIST, ROOT } from "./paths.ts";
import { serve } from "./server.ts";

/** The most that a first view may download, gzipped. */
export const BUDGET_BYTES = 250_000;

export interface Download {
  path: string;
  gzippedBytes: number;
}

export const totalBytes = (downloads: Download[]) =>
  downloads.reduce((sum, { gzippedBytes }) => sum + gzippedBytes, 0);

const DRAWN = "/drawn";
const MODULE = "/examples/raymarch.frag.spv";

/** Where the first view can be: in the tag on someone's page, or on our own page. */
const FORMS = {
  embedded: (view: string) => `/${view}.html`,
  page: (view: string) => `/dist/index.html?src=${MODULE}&view=${view}`,
};

const VIEWS = ["overview", "instructions", "types", "decorations", "requirements", "resources"];

export const FIRST_VIEWS = [
  ...VIEWS.map((view) => ["embedded", view] as const),
  ["page", "overview"] as const,
];

/** Our files that a browser with an empty cache fetches to show a view, largest first. */
export async function firstViewDownloads(
  browser: Browser,
  form: keyof typeof FORMS,
  view: string,
): Promise<Download[]> {
  const host = `<script type="module" src="/dist/spirv-inspector.js"></script>
    <spirv-inspector src="${MODULE}" view="${view}"></spirv-inspector>`;
  const server = await serve({
    folders: { "/dist/": DIST, "/examples/": join(ROOT, "examples/generated") },
    files: { [FORMS.embedded(view)]: host },
  });
  const page = await browser.newPage();
  try {
    const paths = new Set<string>();
    // The page validates once its first view is drawn. That download is not part of the view.
    await page.addInitScript(`addEventListener("spirv-load", () => {
      const mark = new XMLHttpRequest();
      mark.open("GET", "${DRAWN}", false);
      mark.send();
    }, true)`);
    let isDrawn = false;
    page.on("request", (request) => {
      const { pathname } = new URL(request.url());
      isDrawn ||= pathname === DRAWN;
      if (!isDrawn || form === "embedded") paths.add(pathname);
    });
    const drawn = page.waitForRequest(`**${DRAWN}`);
    await page.goto(server.origin + FORMS[form](view));
    await drawn;
    await page.getByRole("tab", { name: view, selected: true }).waitFor();
    await page.waitForLoadState("networkidle");
    return [...paths]
      .filter((path) => path.startsWith("/dist/"))
      .map((path) => ({ path, gzippedBytes: gzipSync(readFileSync(join(ROOT, path))).length }))
      .sort((a, b) => b.gzippedBytes - a.gzippedBytes);
  } finally {
    await page.close();
    server.close();
  }
}
