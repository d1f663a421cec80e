/** Host pages for `<spirv-inspector>`, and ways to read what it shows. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { TestContext } from "node:test";
import { isDeepStrictEqual } from "node:util";
import type { Locator, Page } from "playwright-core";
import { openPage, type PageOptions } from "./browser.ts";
import { fixture } from "./files.ts";
import { assemble } from "./wasm.ts";

export const STRICT_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; style-src 'self'";

export const tourText = readFileSync(fixture("viewer/tour.spvasm"), "utf8");
export const tour = assemble(tourText);

/** Three errors, on lines 3 and 4 of its source. As text, it keeps its names. */
export const faulty = readFileSync(fixture("viewer/faulty.spvasm"));

/** Every string holds markup. A fixture cannot hold the control characters, so they are put in here. */
export const hostile = assemble(
  readFileSync(fixture("viewer/hostile-names.spvasm"), "utf8").replaceAll(
    "CONTROLS",
    "\x1b[0m\r\n\x7f\u202e",
  ),
);

/** Keeps the element's events in `window.heard`, as they reach the document. */
const LISTENER = `window.heard = [];
for (const type of ["spirv-load", "spirv-error", "spirv-navigate", "spirv-change", "spirv-validate"]) {
  document.addEventListener(type, ({ detail }) => heard.push({ type, detail }));
}`;

/** A page with this body under the strict policy. It serves the tour as /tour.spv. */
export function openHost(
  t: TestContext,
  body: string,
  options: PageOptions & { script?: string } = {},
): Promise<Page> {
  const host = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
    <script src="/listener.js"></script>
    <script type="module" src="${options.script ?? "/spirv-inspector.js"}"></script>
    <main><h1>Host</h1>${body}</main>`;
  return openPage(t, {
    ...options,
    path: "/host.html",
    headers: { "Content-Security-Policy": STRICT_POLICY, ...options.headers },
    files: { "/host.html": host, "/listener.js": LISTENER, "/tour.spv": tour, ...options.files },
  });
}

/** A page with one viewer that has drawn `module`. */
export async function openViewer(
  t: TestContext,
  attributes = "",
  module: Uint8Array = tour,
  options: PageOptions = {},
): Promise<Page> {
  const tag = `<spirv-inspector src="module.spv" ${attributes} height="700"></spirv-inspector>`;
  const page = await openHost(t, tag, {
    ...options,
    files: { "/module.spv": module, ...options.files },
  });
  await heard(page, "spirv-load");
  return page;
}

/** Waits until `count` events of this type have been fired, and gives the details of all. */
export async function heard(
  page: Page,
  type: string,
  count = 1,
): Promise<Record<string, unknown>[]> {
  const events = `heard.filter((event) => event.type === "${type}")`;
  await eventually(() => page.evaluate(`${events}.length >= ${count}`), true);
  return page.evaluate(`${events}.map((event) => event.detail)`);
}

/** Asserts that `read` comes to give `expected`, or text that matches it. */
export async function eventually(read: () => Promise<unknown>, expected: unknown): Promise<void> {
  const deadline = Date.now() + 30_000;
  const holds = (value: unknown) =>
    expected instanceof RegExp ? expected.test(String(value)) : isDeepStrictEqual(value, expected);
  let value = await read();
  while (!holds(value) && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    value = await read();
  }
  if (expected instanceof RegExp) assert.match(String(value), expected);
  else assert.deepEqual(value, expected);
}

export function grid(page: Page, name: string): Locator {
  return page.getByRole("grid", { name, exact: true });
}

/** The drawn rows of a grid that match `selector`, each as its cells' text with single spaces. */
export function rowTexts(list: Locator, selector = ""): Promise<string[]> {
  return list.locator(`tbody tr${selector}`).evaluateAll((rows) =>
    rows.map((row) =>
      [...row.children]
        .map((cell) => cell.textContent)
        .join(" ")
        .replace(/\s+/g, " ")
        .trim(),
    ),
  );
}

/** The listing's selected rows. */
export function selectedRows(page: Page): Promise<string[]> {
  return rowTexts(grid(page, "Instructions"), '[aria-selected="true"]');
}

/** Whether all of a row lies within the part of its grid that can be seen. */
export function isInSight(row: Locator): Promise<boolean> {
  return row.evaluate((element) => {
    const box = element.getBoundingClientRect();
    const list = element.closest("spirv-list") as Element;
    const { top } = list.getBoundingClientRect();
    return box.top >= top && box.bottom <= top + list.clientHeight + 1;
  });
}

export function setAttributes(page: Page, attributes: Record<string, string>): Promise<void> {
  return page.locator("spirv-inspector").evaluate((element, values) => {
    for (const [name, value] of Object.entries(values)) element.setAttribute(name, value);
  }, attributes);
}

/** Shows each view in turn, and calls `visit` once it is drawn. */
export async function forEachView(
  page: Page,
  visit: (title: string) => Promise<void>,
): Promise<void> {
  for (const tab of await page
    .locator("spirv-inspector")
    .getByRole("tablist", { name: "Views" })
    .getByRole("tab")
    .all()) {
    await tab.click();
    await eventually(() => page.getByRole("progressbar").count(), 0);
    await visit((await tab.textContent()) ?? "");
  }
}
