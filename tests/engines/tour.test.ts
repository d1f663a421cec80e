// A short tour of the page and the element in Gecko and WebKit. Chromium has the whole of tests/e2e.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { DIST, ROOT } from "../../tools/lib/paths.ts";
import { type Server, serve } from "../../tools/lib/server.ts";
import { launch } from "./webdriver.ts";

const MODULE = "/examples/raymarch.frag.spv";
const ANY_ORIGIN = { "Access-Control-Allow-Origin": "*" };

/** A private window may refuse, and WebKit's driver opens no other kind. */
const STORES_BLOBS = `return new Promise((resolve) => {
  const opening = indexedDB.open("probe");
  opening.onupgradeneeded = () => opening.result.createObjectStore("probe");
  opening.onsuccess = () => {
    const request = opening.result.transaction("probe", "readwrite").objectStore("probe").put(new Blob(["x"]), 0);
    request.onsuccess = request.onerror = ({ type }) => resolve(type === "success");
  };
})`;

/** Each view, and a text that it has for the module. */
const VIEWS = {
  Overview: "Fragment",
  Problems: "Vulkan",
  Instructions: "OpLabel",
  Code: "void main()",
  Types: "vec3",
  Decorations: "Location",
  Requirements: "Shader",
  Resources: "resolution",
  Interface: "FragCoord",
  Source: "vec3",
  Graphs: "OpVariable",
  Statistics: "Annotations",
  Reference: "OpNop",
};

for (const engine of ["firefox", "webkit"] as const) {
  describe(engine, () => {
    let browser: Awaited<ReturnType<typeof launch>>;
    let site: Server;
    const folders = { "/": DIST, "/examples/": join(ROOT, "examples/generated") };

    before(async () => {
      site = await serve({ folders, headers: ANY_ORIGIN });
      browser = await launch(engine);
    });
    afterEach((t) => browser.screenshot(t.name.replaceAll(/\W+/g, "-")));
    after(async () => {
      site.close();
      await browser.close();
    });

    const dropModule = async () => {
      await browser.goTo(`${site.origin}/?view=instructions`);
      await browser.waitFor("button");
      await browser.evaluate(
        `fetch(arguments[0]).then((response) => response.blob()).then((blob) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([blob], "chosen.spv"));
          const input = document.querySelector("input[type=file]");
          input.files = transfer.files;
          input.dispatchEvent(new Event("change", { bubbles: true }));
        })`,
        MODULE,
      );
      await browser.waitFor(".header", "chosen.spv");
    };

    test("every view draws, and one stands beside another", async () => {
      await browser.goTo(`${site.origin}/?src=${MODULE}`);
      await browser.waitFor(".header", "Valid");
      for (const [view, text] of Object.entries(VIEWS)) {
        await browser.click("[role=tab]", view);
        await browser.waitFor("[role=tab][aria-selected=true]", view);
        await browser.waitFor("[role=tabpanel]", text);
      }
      await browser.goTo(`${site.origin}/?src=${MODULE}&view=instructions&beside=code`);
      await browser.waitFor("[role=grid]", "OpLabel");
      await browser.waitFor("[role=grid]", "vec3");
    });

    test("text that is made after the click is copied", async () => {
      await browser.click("spirv-copy-button button", "Copy");
      await browser.waitFor("spirv-copy-button button", "Copied");
    });

    test("a chosen file outlasts a reload", async (t) => {
      await dropModule();
      if (!(await browser.evaluate(STORES_BLOBS))) return t.skip("IndexedDB takes no Blob here");
      await browser.waitFor(".header", "Valid");
      await browser.reload();
      await browser.waitFor(".header", "chosen.spv");
    });

    test("a chosen file is shared as a link and can be edited", async () => {
      await browser.waitFor(".header", "chosen.spv");
      await browser.click("button", "Share");
      await browser.waitFor("dialog input");
      const link = await browser.evaluate("return find('dialog input', '')[0].value");
      await browser.click("dialog .dismiss");

      await browser.click("button", "Edit");
      await browser.click(".cm-line", "OpCapability");
      await browser.type("\uE010 Mistake");
      await browser.waitFor(".cm-lintRange-error");
      await browser.screenshot("editor");

      await browser.goTo("about:blank");
      await browser.goTo(link);
      await browser.waitFor(".header", "chosen.spv");
    });

    test("an embedded viewer works, also with its script from a second origin", async (t) => {
      const host = (
        origin: string,
      ) => `<!doctype html><script type="module" src="${origin}/spirv-inspector.js"></script>
        <spirv-inspector src="${MODULE}" view="instructions" beside="code" validate></spirv-inspector>`;
      const other = await serve({
        folders,
        files: { "/own.html": host(""), "/second.html": host(site.origin) },
      });
      t.after(other.close);
      assert.notEqual(other.origin, site.origin);
      for (const page of ["own", "second"]) {
        await browser.goTo(`${other.origin}/${page}.html`);
        await browser.waitFor("[role=grid]", "OpLabel");
        await browser.waitFor("[role=grid]", "vec3");
        await browser.waitFor(".tab-bar", "Valid");
      }
    });
  });
}
