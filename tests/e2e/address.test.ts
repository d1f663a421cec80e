import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { drop, openPage, serve } from "../support/browser.ts";
import {
  comparedPair,
  exampleBytes,
  listedFiles,
  showsFile,
  showsTab,
  VERSION_1_FRAGMENT,
} from "../support/page.ts";
import { eventually } from "../support/viewer.ts";

const vertex = exampleBytes("mesh.vert.spv");
const details = (page: Page) => page.getByRole("group", { name: "Details" });

test("view and selection are in the URL, and Back and Forward retrace them", async (t) => {
  const page = await openPage(t);
  await drop(page, { "secret.spv": vertex });
  await page.getByRole("tab", { name: "Decorations" }).click();
  await page.getByRole("tabpanel").getByRole("button", { name: "outUv" }).first().click();
  await details(page).getByText("outUv").first().waitFor();
  assert.match(page.url(), /\/\?view=decorations&select=%25\d+$/);
  await drop(page, { "other.spv": exampleBytes("saxpy.spv") });
  await showsFile(page, "other.spv");

  await page.goBack();
  await showsFile(page, "secret.spv");
  await details(page).getByText("outUv").first().waitFor();
  await page.goBack();
  await details(page).waitFor({ state: "detached" });
  await page.goBack();
  await showsTab(page, "Overview");
  await page.goBack();
  await page.getByText("Nothing is uploaded").waitFor();
  await page.goForward();
  await page.goForward();
  await showsFile(page, "secret.spv");
  await showsTab(page, "Decorations");
});

test("a reload returns to the same file and place of an example", async (t) => {
  const page = await openPage(t, { path: "/?example=graphics" });
  await listedFiles(page).getByText("mesh.vert.spv").click();
  await showsFile(page, "mesh.vert.spv");
  await page.getByRole("tab", { name: "Types" }).click();
  await page.reload();
  await showsFile(page, "mesh.vert.spv");
  await showsTab(page, "Types");
});

test("a shared link opens the module at the same place, and sends it to no server", async (t) => {
  const page = await openPage(t, { path: "/?view=instructions" });
  await drop(page, { "secret.spv": vertex });
  await page.getByRole("tabpanel").getByRole("button", { name: "%main" }).first().click();
  await page.getByRole("button", { name: "Share" }).click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();

  const other = await page.context().newPage();
  const sent: string[] = [];
  other.on("request", (request) => sent.push(request.url() + JSON.stringify(request.headers())));
  await other.goto(link);
  await showsFile(other, "secret.spv");
  await showsTab(other, "Instructions");
  await details(other).getByText("main").first().waitFor();
  assert.deepEqual(
    sent.filter((request) => /secret|data=/.test(request)),
    [],
  );
});

test("a version 1 link opens, also when it is pasted into an open page", async (t) => {
  const page = await openPage(t, { path: "/#share=1&data=eJw" });
  await page
    .getByRole("alert")
    .getByText(/damaged/)
    .waitFor();
  await page.goto(new URL(`/#${VERSION_1_FRAGMENT}`, page.url()).href);
  await showsFile(page, "tiny.spv");
  await page.getByRole("tabpanel").getByText("pinned").first().waitFor();
});

test("a module that is too large for a link says so", async (t) => {
  const page = await openPage(t);
  await drop(page, { "noise.spv": Buffer.concat([vertex, randomBytes(100_000)]) });
  await page.getByRole("button", { name: "Share" }).click();
  await page
    .getByRole("dialog")
    .getByText(/too large for a link/)
    .waitFor();
});

test("a frame shows a module from another origin, and leaves the host's history alone", async (t) => {
  const assets = await serve({
    files: { "/a.spv": vertex },
    headers: { "Access-Control-Allow-Origin": "*" },
  });
  t.after(() => assets.close());
  const query = new URLSearchParams({
    src: `${assets.origin}/a.spv`,
    view: "types",
    views: "types resources",
    theme: "dark",
  });
  const host = `<iframe width="700" height="500" src="/index.html?${query}"></iframe>`;
  const page = await openPage(t, {
    path: "/host.html",
    files: { "/host.html": host },
    origins: [assets.origin],
  });
  const frame = page.frameLocator("iframe");
  await frame.getByRole("tab", { name: "Types", selected: true }).waitFor();
  assert.deepEqual(await frame.getByRole("tab").allInnerTexts(), ["Types", "Resources"]);
  assert.equal(await frame.getByRole("navigation").count(), 0);
  assert.equal(
    await frame.locator("html").evaluate((html) => getComputedStyle(html).colorScheme),
    "dark",
  );

  const entries = await page.evaluate(() => history.length);
  await frame.getByRole("tab", { name: "Resources" }).click();
  await frame.getByRole("tab", { name: "Resources", selected: true }).waitFor();
  assert.equal(await page.evaluate(() => history.length), entries);
});

test("several sources open as a pipeline", async (t) => {
  const files = { "/a.spv": vertex, "/b.spv": exampleBytes("mesh.frag.spv") };
  const page = await openPage(t, { path: "/index.html?src=a.spv&src=b.spv&view=pipeline", files });
  await page.getByText("The 2 stages fit together.").waitFor();
});

test("sources of one name are both listed", async (t) => {
  const files = { "/old/a.spv": vertex, "/new/a.spv": exampleBytes("mesh.frag.spv") };
  const page = await openPage(t, { path: "/?src=new/a.spv&src=old/a.spv&view=compare", files });
  await eventually(() => comparedPair(page), ["old/a.spv", "new/a.spv"]);
});

test("a source that fails or is slow holds up no other, and takes no view", async (t) => {
  const page = await openPage(t, { files: { "/a.spv": vertex }, expectedErrors: /404/ });
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(
    ({ pathname }) => pathname === "/slow.spv",
    (route) => released.then(() => route.fulfill({ body: vertex })),
  );
  await page.goto(new URL("/?src=slow.spv&src=missing.spv&src=a.spv&view=types", page.url()).href);
  await showsFile(page, "a.spv");
  await page.getByRole("alert").getByText("404").waitFor();
  release();
  await eventually(() => listedFiles(page).count(), 2);
  await showsFile(page, "a.spv");
  await showsTab(page, "Types");
});

test("a shared link carries the second view and the specialization values", async (t) => {
  const page = await openPage(t, { path: "/?example=compute&view=specialization&beside=types" });
  const value = (at: Page) => at.getByRole("tabpanel").getByRole("textbox").first();
  await value(page).fill("17");
  await value(page).press("Enter");
  const link = async () => {
    await page.getByRole("button", { name: "Share" }).click();
    const text = await page.getByRole("textbox", { name: "Link" }).inputValue();
    await page.keyboard.press("Escape");
    return text;
  };
  await eventually(link, /#share=2/);
  const other = await page.context().newPage();
  await other.goto(await link());
  await eventually(() => value(other).inputValue(), "17");
  await other.getByRole("region", { name: "Types" }).waitFor();
});

test("a source that cannot be fetched shows the cause", async (t) => {
  const page = await openPage(t, { path: "/?src=missing.spv", expectedErrors: /404/ });
  await page
    .getByRole("alert")
    .getByText(/missing\.spv.*404/)
    .waitFor();
});
