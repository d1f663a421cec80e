import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, type TestContext } from "node:test";
import type axe from "axe-core";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { dropPaths, launchChromium } from "../../tools/lib/chromium.ts";
import { DIST, ROOT } from "../../tools/lib/paths.ts";
import { type Site, serve } from "../../tools/lib/server.ts";
import { scratchFolder } from "./files.ts";

export { serve };

export interface PageOptions extends Site {
  /** Where to start. The built site is served at `/`, unless `folders` replaces it. */
  path?: string;
  /** Viewport, colour scheme, permissions and so on. */
  context?: BrowserContextOptions;
  /** Other origins that the page may ask. A request to any further one fails the test. */
  origins?: string[];
  /** Errors that the test provokes. Any other page or console error fails it. */
  expectedErrors?: RegExp;
}

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/** One browser serves all tests of a file. */
export function sharedBrowser(): Promise<Browser> {
  browser ??= launchChromium();
  return browser;
}

/** Serves the built site and opens it in a fresh browser context, for the length of one test. */
export async function openPage(t: TestContext, options: PageOptions = {}): Promise<Page> {
  const viewport = { width: 1280, height: 800 };
  const context = await (await sharedBrowser()).newContext({ viewport, ...options.context });
  const server = await serve({ ...options, folders: { "/": DIST, ...options.folders } });
  // tsx wraps named functions in this helper, also those that `evaluate` sends to the page.
  await context.addInitScript("globalThis.__name = (target) => target");

  const faults: string[] = [];
  const origins = [server.origin, ...(options.origins ?? [])];
  const noteError = (message: string) => {
    if (!options.expectedErrors?.test(message)) faults.push(message);
  };
  context.on("weberror", (event) => noteError(event.error().stack || event.error().message));
  context.on("console", (message) => {
    const { url } = message.location();
    if (message.type() === "error" && !url.endsWith("/favicon.ico")) {
      noteError(`${message.text()} (${url})`);
    }
  });
  context.on("request", (request) => {
    const { protocol, origin, href } = new URL(request.url());
    if (protocol !== "data:" && !origins.includes(origin)) faults.push(`foreign request: ${href}`);
  });
  t.after(async () => {
    await context.close();
    server.close();
    assert.deepEqual(faults, []);
  });

  const page = await context.newPage();
  await page.goto(server.origin + (options.path ?? "/"));
  return page;
}

/** Drops on the page: paths of files or folders, or contents by file name. */
export function drop(page: Page, files: string[] | Record<string, string | Uint8Array>) {
  if (Array.isArray(files)) return dropPaths(page, files);
  const folder = scratchFolder(files);
  const paths = Object.keys(files).map((name) => join(folder, name));
  return dropPaths(page, paths);
}

/** Writes test-results/<name>.png and returns its path. */
export async function screenshot(page: Page, name: string): Promise<string> {
  const path = join(ROOT, "test-results", `${name}.png`);
  await page.screenshot({ path });
  return path;
}

/** Fails on anything that axe-core finds in the page as it stands. */
export async function assertAccessible(page: Page): Promise<void> {
  const script = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(readFileSync(script, "utf8"));
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}
