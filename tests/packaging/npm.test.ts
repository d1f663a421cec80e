// Installs the package into a project outside the checkout, and uses it as its readers would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import type { Page } from "playwright-core";
import { build, createServer } from "vite";
import { ROOT } from "../../tools/lib/paths.ts";
import { capture } from "../../tools/lib/process.ts";
import { openPage } from "../support/browser.ts";
import { scratchFolder } from "../support/files.ts";
import { gitUrl, SHARED_BUILD_CACHE } from "./checkout.ts";
import { SHADER, showsTypes } from "./viewer.ts";

const APP = {
  "package.json": '{ "private": true, "type": "module" }',
  "public/shader.spv": readFileSync(SHADER),
  "script.js": `
    import { readFileSync } from "node:fs";
    import { inspect } from "spirv-inspector";
    console.log(inspect(readFileSync("public/shader.spv")).entryPoints[0].executionModel);`,
  "index.html": '<!doctype html><script type="module" src="/main.ts"></script><output></output>',
  "main.ts": `
    import init, { inspect, Module, type Report } from "spirv-inspector";
    import "spirv-inspector/element";

    await init();
    const bytes = new Uint8Array(await (await fetch("shader.spv")).arrayBuffer());
    const report: Report = inspect(bytes);
    document.querySelector("output")?.append(report.entryPoints[0].executionModel);
    const viewer = document.createElement("spirv-inspector");
    viewer.bytes = bytes;
    viewer.view = "types";
    document.body.append(viewer);

    export const users: Uint32Array = new Module(bytes).uses(1);
    export function mistakes() {
      // @ts-expect-error
      viewer.bytes = 1;
      // @ts-expect-error
      inspect(bytes).noSuchField;
      // @ts-expect-error
      new Module(bytes).listingLength();
    }`,
  "tsconfig.json": JSON.stringify({
    compilerOptions: { strict: true, noEmit: true, target: "ES2022", module: "NodeNext" },
    files: ["main.ts"],
  }),
};

/** Packs what `npm run build` has left. Installing from git runs the build itself. */
function tarball(): string {
  const folder = scratchFolder();
  const name = capture("npm", ["pack", "--ignore-scripts", "--pack-destination", folder]);
  return join(folder, name.trim());
}

async function showsApp(page: Page): Promise<void> {
  await showsTypes(page);
  assert.equal(await page.locator("body > output").textContent(), "Fragment");
}

const SOURCES = { "npm pack": tarball, "a git URL": () => `git+${gitUrl()}` };

for (const [name, source] of Object.entries(SOURCES)) {
  describe(`installed from ${name}`, () => {
    const cwd = scratchFolder(APP);
    before(() => {
      const options = ["--prefer-offline", "--no-audit", "--no-fund"];
      capture("npm", ["install", ...options, source()], { cwd, env: SHARED_BUILD_CACHE });
    });

    test("it inspects a module in Node", () => {
      assert.equal(capture(process.execPath, ["script.js"], { cwd }), "Fragment\n");
    });

    test("its declarations type the functions and the element", () => {
      const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
      assert.equal(capture(process.execPath, [tsc], { cwd }), "");
    });

    test("it shows a module in a built Vite app", async (t) => {
      await build({ root: cwd, logLevel: "error" });
      await showsApp(await openPage(t, { folders: { "/": join(cwd, "dist") } }));
    });

    test("it shows a module under Vite's development server", async (t) => {
      const server = { host: "127.0.0.1", port: 0, watch: null };
      const vite = await (await createServer({ root: cwd, logLevel: "error", server })).listen();
      const { origin } = new URL(vite.resolvedUrls?.local[0] ?? "");
      const page = await openPage(t, {
        files: { "/blank.html": "" },
        path: "/blank.html",
        origins: [origin],
      });
      t.after(() => vite.close());
      await page.goto(origin);
      await showsApp(page);
    });
  });
}
