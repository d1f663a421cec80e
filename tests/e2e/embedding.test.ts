import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { DIST } from "../../tools/lib/paths.ts";
import { serve } from "../support/browser.ts";
import {
  eventually,
  grid,
  heard,
  openHost,
  openViewer,
  rowTexts,
  STRICT_POLICY,
  selectedRows,
  setAttributes,
  tour,
  tourText,
} from "../support/viewer.ts";

const TAG = '<spirv-inspector src="tour.spv"></spirv-inspector>';
const frameStyle = (page: Page, property: string) =>
  page
    .locator(".frame")
    .evaluate((frame, name) => getComputedStyle(frame).getPropertyValue(name), property);

test("one tag works from another origin and a sub-path, under a strict policy", async (t) => {
  const cdn = await serve({
    folders: { "/lib/v1/": DIST },
    files: { "/a.spv": tour },
    headers: { "Access-Control-Allow-Origin": "*" },
  });
  t.after(() => cdn.close());
  const page = await openHost(
    t,
    `<spirv-inspector src="${cdn.origin}/a.spv" view="types"></spirv-inspector>`,
    {
      script: `${cdn.origin}/lib/v1/spirv-inspector.js`,
      origins: [cdn.origin],
      headers: {
        "Content-Security-Policy": STRICT_POLICY.replaceAll("'self'", `'self' ${cdn.origin}`),
      },
    },
  );
  await heard(page, "spirv-load");
  assert.match((await rowTexts(grid(page, "Types"))).join(), /struct Light/);
  await page.getByRole("tab", { name: "Statistics" }).click();
  await page.getByRole("gridcell", { name: "OpLabel" }).waitFor();
});

test("attributes take effect live", async (t) => {
  const page = await openViewer(t, 'views="types instructions"');
  assert.deepEqual(await page.getByRole("tab").allTextContents(), ["Types", "Instructions"]);
  const indexes = async (selector = "") =>
    (await rowTexts(grid(page, "Instructions"), selector)).map((row) => Number.parseInt(row, 10));

  await setAttributes(page, {
    view: "instructions",
    range: "#0-1, %clear",
    highlight: "%50",
    selection: "%clear",
  });
  await eventually(indexes, [0, 1, 73, 74, 75, 76]);
  assert.deepEqual(await indexes(".highlighted"), [74, 75]);
  assert.match((await selectedRows(page)).join(), /%clear = OpFunction/);

  await setAttributes(page, {
    height: "300",
    theme: "dark",
    "entry-point": "clear",
    "file-name": "renamed.spv",
  });
  await eventually(async () => (await page.locator(".frame").boundingBox())?.height, 300);
  assert.equal(await frameStyle(page, "background-color"), "rgb(27, 29, 33)");
  assert.equal(
    await page.getByLabel("Entry point", { exact: true }).inputValue(),
    "clear (GLCompute)",
  );
  await page.getByText("renamed.spv").waitFor();
  assert.deepEqual(await heard(page, "spirv-navigate", 0), []);
});

test("bytes, a file and inline assembly each stand in for src", async (t) => {
  const page = await openHost(t, `<spirv-inspector><pre>${tourText}</pre></spirv-inspector>`);
  const counts = async (loads: number) =>
    (await heard(page, "spirv-load", loads)).map(
      ({ report }) => (report as { instructionCount: number }).instructionCount,
    );
  await counts(1);
  assert.equal(await page.locator("pre").first().isVisible(), false);

  await page.evaluate('document.querySelector("pre").textContent = "OpCapability Shader"');
  await counts(2);
  await page.evaluate(
    `document.querySelector("spirv-inspector").bytes = new Uint8Array([${tour}])`,
  );
  await counts(3);
  await page.evaluate(
    'document.querySelector("spirv-inspector").file = new File(["OpCapability Shader\\nOpNop"], "two.spvasm")',
  );
  assert.deepEqual(await counts(4), [77, 1, 77, 2]);
  await page.getByText("two.spvasm").waitFor();
});

test("inline assembly keeps the names that its author wrote", async (t) => {
  const text = "%float = OpTypeFloat 32\n%half_turn = OpConstant %float 3.5";
  const page = await openHost(
    t,
    `<spirv-inspector view="instructions" highlight="%half_turn">${text}</spirv-inspector>`,
  );
  await heard(page, "spirv-load");
  assert.deepEqual(await rowTexts(grid(page, "Instructions"), ".highlighted"), [
    "1 0x20 %half_turn = OpConstant %float 3.5",
  ]);
});

test("a mistake in inline assembly is named, above the text", async (t) => {
  const page = await openHost(
    t,
    "<spirv-inspector><pre>OpNop\nOpCapability Shadre</pre></spirv-inspector>",
  );
  await heard(page, "spirv-error");
  assert.match(await page.getByRole("alert").innerText(), /Did you mean Shader.*line 2/);
  assert.ok(await page.locator("pre").isVisible());
});

test("src may be a text form", async (t) => {
  const page = await openViewer(t, "view=types", new TextEncoder().encode(tourText));
  assert.match((await rowTexts(grid(page, "Types"))).join(), /struct Light/);
});

test("inline assembly is readable without JavaScript", async (t) => {
  const page = await openHost(t, `<spirv-inspector><pre>${tourText}</pre></spirv-inspector>`, {
    context: { javaScriptEnabled: false },
  });
  assert.match(await page.locator("main").innerText(), /%10 = OpTypeVoid\n%11 = OpTypeFunction/);
});

test("a failed fetch shows its cause in place, and what was open stays", async (t) => {
  const withoutCors = await serve({ files: { "/a.spv": tour } });
  t.after(() => withoutCors.close());
  const page = await openViewer(t, "", tour, {
    files: { "/page.spv": "<!DOCTYPE html><title>Sign in</title>", "/zero.spv": "" },
    origins: [withoutCors.origin],
    headers: { "Content-Security-Policy": "" },
    expectedErrors: /404|CORS|ERR_FAILED/,
  });
  const causes = {
    "missing.spv": /404/,
    [`${withoutCors.origin}/a.spv`]: /CORS/,
    "page.spv": /HTML page/,
    "zero.spv": /zero\.spv: .*empty/,
  };
  for (const [place, [src, cause]] of Object.entries(causes).entries()) {
    await setAttributes(page, { src });
    assert.match(String((await heard(page, "spirv-error", place + 1))[place]?.message), cause);
    assert.match(await page.getByRole("alert").innerText(), cause);
    assert.ok(await page.getByText("module.spv", { exact: true }).isVisible());
  }
});

test("styles do not leak, but custom properties restyle it", async (t) => {
  const css = `html { font-size: 62.5% } * { color: red; letter-spacing: 5px; text-transform: uppercase }
    main { width: 320px; --spirv-background: rgb(1, 2, 3) }`;
  const page = await openHost(
    t,
    `<link rel="stylesheet" href="host.css"><p class="badge">Text</p>${TAG}`,
    { files: { "/host.css": css } },
  );
  await heard(page, "spirv-load");
  assert.equal(await frameStyle(page, "color"), "rgb(31, 35, 40)");
  assert.equal(await frameStyle(page, "letter-spacing"), "normal");
  assert.equal(await frameStyle(page, "font-size"), "13px");
  assert.equal(await frameStyle(page, "background-color"), "rgb(1, 2, 3)");
  assert.equal(
    await page.evaluate('getComputedStyle(document.querySelector("p")).borderStyle'),
    "none",
  );
  assert.equal(
    await page.evaluate("document.styleSheets.length + document.adoptedStyleSheets.length"),
    1,
  );
  assert.equal(await page.evaluate('document.querySelector("main").scrollWidth'), 320);
});

test("it takes no focus, scroll, history or keys", async (t) => {
  const tag =
    '<spirv-inspector src="tour.spv" view="instructions" selection="#70"></spirv-inspector>';
  const page = await openHost(t, `<button autofocus>Host</button>${"<br>".repeat(32)}${tag}`);
  const place = () => page.evaluate("[history.length, location.href]");
  const start = await place();
  await heard(page, "spirv-load");
  await eventually(() => selectedRows(page), /OpLabel/);
  await page.evaluate(
    'window.keys = []; addEventListener("keydown", (event) => keys.push(event.key))',
  );
  await page.keyboard.type("]/?");
  assert.deepEqual(await page.evaluate("[document.activeElement.localName, scrollY]"), [
    "button",
    0,
  ]);

  await page.getByRole("searchbox", { name: "Search instructions" }).pressSequentially("step");
  await page.getByRole("tab", { name: "Instructions" }).press("ArrowRight");
  await page.getByRole("tab", { name: "Code", selected: true }).waitFor();
  assert.deepEqual(await page.evaluate("keys"), ["]", "/", "?"]);
  assert.deepEqual(await place(), start);
});

test("viewers share one wasm, and those off screen wait", async (t) => {
  const page = await openHost(
    t,
    `${TAG}${TAG}${"<br>".repeat(300)}<spirv-inspector src="far.spv"></spirv-inspector>`,
    { files: { "/far.spv": tour } },
  );
  const fetched = (ending: string) =>
    page.evaluate(
      `performance.getEntriesByType("resource").filter(({ name }) => name.endsWith("${ending}")).length`,
    );
  await heard(page, "spirv-load", 2);
  assert.equal(await fetched("far.spv"), 0);
  await page.locator("spirv-inspector").last().scrollIntoViewIfNeeded();
  await heard(page, "spirv-load", 3);
  assert.equal(await fetched(".wasm"), 1);
});
