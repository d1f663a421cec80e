import assert from "node:assert/strict";
import { test } from "node:test";
import type { VirtualList } from "../../www/ui/list.ts";
import { drop, openPage, serve } from "../support/browser.ts";
import { showsGraph } from "../support/graph.ts";
import {
  eventually,
  grid,
  heard,
  openHost,
  openViewer,
  rowTexts,
  STRICT_POLICY,
  setAttributes,
  tour,
} from "../support/viewer.ts";
import { inWorkers, spyOnWasm } from "../support/wasm-spy.ts";

const TAG = '<spirv-inspector src="tour.spv" height="300"></spirv-inspector>';

test("removal frees the module, a move does not, and a return reopens it", async (t) => {
  const page = await openHost(t, TAG);
  await spyOnWasm(page);
  await heard(page, "spirv-load");
  const total = async (count: string) =>
    (await inWorkers<number>(page, `${count} || 0`)).reduce((sum, each) => sum + each, 0);
  const openModules = () =>
    total("wasmSpy.calls.module_new - (wasmSpy.calls.__wbg_module_free ?? 0)");

  await page.evaluate(
    'void document.body.append(window.viewer = document.querySelector("spirv-inspector"))',
  );
  assert.equal(await total("wasmSpy.calls.module_new"), 1);
  await page.evaluate('viewer.view = "statistics"');
  await page.getByRole("gridcell", { name: "OpLabel" }).waitFor();
  await page.evaluate("viewer.remove()");
  await eventually(openModules, 0);
  await page.evaluate("document.body.append(viewer)");
  await heard(page, "spirv-load", 2);
  await page.evaluate('viewer.src = "tour.spv?again"');
  await heard(page, "spirv-load", 3);
  await eventually(openModules, 1);
  await page.evaluate("viewer.remove()");
  await eventually(async () => page.workers().length, 0);
});

test("a list that is due to draw leaves a freed module alone", async (t) => {
  const page = await openViewer(t, "view=instructions");
  const list = await grid(page, "Instructions").elementHandle();
  await setAttributes(page, { src: "tour.spv" });
  await heard(page, "spirv-load", 2);
  const outcome = await list?.evaluate((element: VirtualList) => {
    element.requestUpdate();
    return Promise.race([
      element.updateComplete,
      new Promise((resolve) => setTimeout(resolve, 0, "waits")),
    ]);
  });
  assert.equal(outcome, "waits");
});

for (const [when, trap, act] of [
  ["while opening", 'wasmSpy.trapIn = "module_new"', 'first.src = "tour.spv?bad"'],
  ["in a view", 'wasmSpy.trapIn = "module_listingRows"', 'first.view = "instructions"'],
  [
    "by a stack overflow",
    'wasmSpy.trap = new RangeError("stack"); wasmSpy.trapIn = "module_locate"',
    'first.selection = "%1"',
  ],
] as const) {
  test(`after a trap ${when}, it says so and every viewer goes on`, async (t) => {
    const page = await openHost(t, TAG + TAG, { expectedErrors: /crashed/ });
    await spyOnWasm(page);
    await heard(page, "spirv-load", 2);
    await inWorkers(page, trap);
    await page.evaluate(
      `[window.first, window.second] = document.querySelectorAll("spirv-inspector"); ${act}`,
    );
    assert.match(String((await heard(page, "spirv-error"))[0]?.message), /crashed/);
    assert.match(await page.getByRole("alert").innerText(), /crashed/);

    await page.evaluate('second.view = "types"');
    await eventually(() => rowTexts(grid(page, "Types")), /struct Light/);
    await page.evaluate('first.view = "instructions"; first.src = "tour.spv?next"');
    await heard(page, "spirv-load", 3);
    assert.match((await rowTexts(grid(page, "Instructions"))).join(), /OpCapability Shader/);
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}

test("after a trap, the page says so and opens the next drop without a reload", async (t) => {
  const page = await openPage(t);
  // The page opens a file more than once, and a real fault would meet each attempt.
  await spyOnWasm(page, 'wasmSpy.trapIn = "module_new"; wasmSpy.keepsTrapping = true');
  await drop(page, { "bad.spv": tour });
  await page
    .getByText(/crashed on this module/)
    .filter({ visible: true })
    .waitFor();
  await page.context().unrouteAll();
  await inWorkers(page, "if (globalThis.wasmSpy) wasmSpy.trapIn = undefined").catch(() => {});
  await drop(page, { "next.spv": tour });
  await eventually(() => rowTexts(grid(page, "Entry points")), /main Fragment/);
});

test("a file over the size limit is refused before it is read", async (t) => {
  const page = await openHost(t, "<spirv-inspector></spirv-inspector>");
  await page.evaluate(`const part = new Blob([new Uint8Array(1 << 20)]);
    const file = new File(Array(257).fill(part), "huge.spv");
    file.bytes = file.arrayBuffer = file.stream = () => { throw new Error("it was read") };
    document.querySelector("spirv-inspector").file = file`);
  assert.match(String((await heard(page, "spirv-error"))[0]?.message), /huge\.spv.*256 MiB/);
});

test("a download over the size limit is refused by its header", async (t) => {
  const headers = { "Access-Control-Allow-Origin": "*", "Content-Length": String(300 << 20) };
  const server = await serve({ files: { "/huge.spv": tour }, headers });
  t.after(() => server.close());
  const page = await openHost(
    t,
    `<spirv-inspector src="${server.origin}/huge.spv"></spirv-inspector>`,
    {
      origins: [server.origin],
      headers: { "Content-Security-Policy": "" },
    },
  );
  assert.match(String((await heard(page, "spirv-error"))[0]?.message), /huge\.spv.*256 MiB/);
});

test("while a file loads, the old module keeps its own name, and Cancel keeps the old module", async (t) => {
  const page = await openViewer(t, "file-name=old.spv");
  await page.route("**/slow.spv", () => {});
  await setAttributes(page, { src: "slow.spv", "file-name": "new.spv" });
  await page.getByRole("button", { name: "Cancel" }).click();
  assert.match(await page.getByRole("alert").innerText(), /slow\.spv.*cancelled/);
  assert.equal(await page.locator(".module-name").innerText(), "old.spv");
});

test("a call that never ends leaves the page alive, and can be cancelled and tried again", async (t) => {
  const page = await openHost(t, TAG + TAG);
  await spyOnWasm(page);
  await heard(page, "spirv-load", 2);
  await inWorkers(page, 'wasmSpy.hangIn = "module_listingLength"');
  const [first, second] = await page.locator("spirv-inspector").all();
  assert.ok(first && second);
  await first.getByRole("tab", { name: "Instructions" }).click();
  await second.getByRole("tab", { name: "Types" }).click();
  await first.getByRole("button", { name: "Cancel" }).click();
  await eventually(() => rowTexts(grid(page, "Types")), /struct Light/);
  await first.getByRole("button", { name: "Try again" }).click();
  await grid(page, "Instructions").waitFor();
});

test("folds outlast the move to the full build", async (t) => {
  const page = await openViewer(t, "view=instructions");
  const listing = grid(page, "Instructions");
  const unfolded = await listing.getAttribute("aria-rowcount");
  await listing.press("-");
  await eventually(async () => (await listing.getAttribute("aria-rowcount")) === unfolded, false);
  const folded = await listing.getAttribute("aria-rowcount");
  await setAttributes(page, { selection: "#0" });
  await page.getByRole("heading", { name: "Reference" }).waitFor();
  await setAttributes(page, { selection: "#1" });
  await page.getByRole("heading", { name: "#1" }).waitFor();
  await eventually(() => page.getByRole("progressbar").count(), 0);
  assert.equal(await listing.getAttribute("aria-rowcount"), folded);
});

test("where workers are forbidden, the engine runs on the page's thread", async (t) => {
  const page = await openViewer(t, "view=graphs", tour, {
    headers: { "Content-Security-Policy": `${STRICT_POLICY}; worker-src 'none'` },
    expectedErrors: /worker-src/,
  });
  await showsGraph(page, /^Control flow/);
  assert.equal(page.workers().length, 0);
});

test("on the page's thread too, closing a large module gives its memory back", async (t) => {
  const nops = new Uint8Array(new Uint32Array(1 << 19).fill(0x10000).buffer);
  const page = await openViewer(t, "", Buffer.concat([tour, nops]), {
    headers: { "Content-Security-Policy": `${STRICT_POLICY}; worker-src 'none'` },
    expectedErrors: /worker-src/,
  });
  await page.evaluate(`window.newInstances = 0;
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...parameters) { super(...parameters); newInstances++; }
    };
    document.querySelector("spirv-inspector").remove()`);
  await eventually(() => page.evaluate("newInstances > 0"), true);
});

test("a slow load shows progress, and the last of several wins", async (t) => {
  const page = await openHost(t, "<spirv-inspector></spirv-inspector>");
  await page.route("**/slow.spv", () => {});
  await page.evaluate('document.querySelector("spirv-inspector").src = "slow.spv"');
  const bar = page.getByRole("progressbar", { name: "Opening slow.spv" });
  await eventually(() => bar.evaluate((element) => getComputedStyle(element).opacity), "1");
  await page.evaluate('document.querySelector("spirv-inspector").src = "tour.spv"');
  await heard(page, "spirv-load");
  assert.equal(await page.getByRole("progressbar").count(), 0);
  assert.deepEqual(await heard(page, "spirv-error", 0), []);
});
