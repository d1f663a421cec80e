// Builds each recipe from the manual's own text, so that the two cannot part.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DIST, ROOT } from "../../tools/lib/paths.ts";
import { capture } from "../../tools/lib/process.ts";
import { openPage, screenshot, serve } from "../support/browser.ts";
import { needsPrograms, scratchFolder } from "../support/files.ts";
import { SHADER, showsTypes } from "./viewer.ts";

const MANUAL = readFileSync(join(ROOT, "docs/embedding-recipes.md"), "utf8");

const GENERATORS = [
  { name: "mdBook", command: "mdbook build", assets: "src", output: "book", page: "lighting.html" },
  { name: "MkDocs", command: "mkdocs build", assets: "docs", output: "site", page: "lighting/" },
  {
    name: "Sphinx",
    command: "sphinx-build . _build",
    assets: "_static",
    output: "_build",
    page: "lighting.html",
  },
];

/** The generators' own shortcuts: search, help, next and previous page. */
const HOST_SHORTCUTS = "s/?np";

function section(heading: string): string {
  const text = MANUAL.split(/^## /m).find((it) => it.startsWith(`${heading}\n`));
  return text ?? assert.fail(`the manual has no section "${heading}"`);
}

/** A folder with the files that a section lists, and with dist/ and the module in `assets`. */
function project(heading: string, assets: string): string {
  const listings = section(heading).matchAll(/^`([^`]+)`:\n\n```\w+\n(.*?)^```/gms);
  const folder = scratchFolder(Object.fromEntries([...listings].map((it) => [it[1], it[2]])));
  cpSync(DIST, join(folder, assets, "spirv-inspector"), { recursive: true });
  cpSync(SHADER, join(folder, assets, "shader.spv"));
  return folder;
}

for (const { name, command, assets, output, page: path } of GENERATORS) {
  const [program = "", ...args] = command.split(" ");
  test(`the ${name} recipe works on a sub-path`, needsPrograms(program), async (t) => {
    assert.ok(section(name).includes(command));
    const folder = project(name, assets);
    capture(program, args, { cwd: folder });
    const page = await openPage(t, {
      folders: { "/manual/": join(folder, output), "/": scratchFolder() },
      path: `/manual/guide/${path}`,
    });
    const url = page.url();

    const fetched = page.locator("spirv-inspector").first();
    await showsTypes(fetched);
    const inline = page.locator("spirv-inspector").last();
    await inline.scrollIntoViewIfNeeded();
    await inline.getByRole("tabpanel").getByText("%my_float").waitFor();
    await screenshot(page, `recipe-${program}`);

    const filter = fetched.getByRole("searchbox").first();
    await filter.pressSequentially(HOST_SHORTCUTS);
    assert.equal(await filter.inputValue(), HOST_SHORTCUTS);
    await fetched.getByRole("tab", { name: "Types" }).press("ArrowRight");
    await fetched.getByRole("tab", { name: "Decorations", selected: true }).waitFor();
    assert.equal(page.url(), url);
  });
}

test("the iframe recipe works on a page that may run no script", async (t) => {
  const folder = project("Sites that allow no scripts", ".");
  const frame = readFileSync(join(folder, "index.html"), "utf8");
  const page = await openPage(t, {
    folders: { "/": folder },
    files: {
      "/host.html": `<meta http-equiv="Content-Security-Policy" content="script-src 'none'">${frame}`,
    },
    path: "/host.html",
  });
  await showsTypes(page.frameLocator("iframe"));
  await screenshot(page, "recipe-iframe");
});

test("every view works from another origin's sub-path, under the manual's policy", async (t) => {
  const tools = await serve({
    folders: { "/viewer/v1/": DIST },
    headers: { "Access-Control-Allow-Origin": "*" },
  });
  t.after(tools.close);
  const policy = /^default-src .*/m.exec(section("Content security policy"))?.[0] ?? assert.fail();
  // Chromium logs every violation of the policy as an error, and those fail the test.
  const page = await openPage(t, {
    headers: {
      "Content-Security-Policy": policy.replaceAll("https://tools.example", tools.origin),
    },
    origins: [tools.origin],
    folders: { "/": scratchFolder() },
    files: {
      "/docs/shader.spv": readFileSync(SHADER),
      "/docs/page.html": `<!doctype html>
        <script type="module" src="${tools.origin}/viewer/v1/spirv-inspector.js"></script>
        <spirv-inspector src="shader.spv" view="types" selection="%1" height="600"></spirv-inspector>`,
    },
    path: "/docs/page.html",
  });
  await showsTypes(page);
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await page.getByRole("progressbar").first().waitFor({ state: "hidden" });
    assert.notEqual(await page.getByRole("tabpanel").innerText(), "");
  }
  assert.equal(await page.getByRole("alert").count(), 0);
});
