import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { dropPaths, launchChromium } from "../lib/chromium.ts";
import { DIST, ROOT } from "../lib/paths.ts";
import { serve } from "../lib/server.ts";
import { RUNS } from "./readers.ts";
import { median } from "./timing.ts";

export interface Opening {
  /** From the drop event to the end of the frame that draws the first view. */
  paintMs: number;
  /** The wasm's whole memory once the Instructions view has been shown too. */
  memoryBytes: number;
}

/** Runs before the page's own scripts. A timer set in an animation frame fires after its paint. */
const PROBES = `
  globalThis.validated = new Promise((resolve) =>
    addEventListener("spirv-validate", () => setTimeout(resolve, 200)));
  globalThis.paintMs = new Promise((resolve, reject) => {
    let dropped;
    addEventListener("drop", (event) => (dropped = event.timeStamp), { capture: true });
    addEventListener("spirv-error", (event) => reject(new Error(event.detail.message)));
    addEventListener("spirv-load", () =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - dropped))));
  });`;

export async function withBrowser<Result>(use: (browser: Browser) => Promise<Result>) {
  const browser = await launchChromium();
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

/** Runs before each worker's script. */
const WORKER_PROBE = `{
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...parameters) => {
    const instance = await instantiate(...parameters);
    globalThis.wasmMemory = instance.exports.memory;
    return instance;
  };
}`;

/** That of all workers, once validation, which has a worker to itself for a while, is over. */
async function wasmMemory(page: Page): Promise<number> {
  await page.evaluate("validated");
  const sizes = page
    .workers()
    .map((worker) =>
      worker.evaluate<number>("globalThis.wasmMemory?.buffer.byteLength ?? 0").catch(() => 0),
    );
  return (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
}

async function dropOnce(browser: Browser, url: string, path: string): Promise<Opening> {
  const page = await browser.newPage();
  await page.addInitScript(PROBES);
  await page.goto(url, { waitUntil: "networkidle" });
  await dropPaths(page, [path]);
  const paintMs = await page.evaluate<number>("paintMs");
  await page.getByRole("tab", { name: "Instructions" }).click();
  await page
    .getByRole("tabpanel")
    .getByText(/^Op[A-Z]/)
    .first()
    .waitFor();
  const memoryBytes = await wasmMemory(page);
  await page.close();
  return { paintMs, memoryBytes };
}

/** Drops a module on a newly loaded page several times, and gives the medians. */
export function openInChromium(path: string): Promise<Opening> {
  return withBrowser(async (browser) => {
    const workers = readdirSync(join(DIST, "assets")).filter((name) => name.includes("-worker-"));
    const probed = (path: string) => [path, WORKER_PROBE + readFileSync(join(DIST, path), "utf8")];
    const files = Object.fromEntries(workers.map((name) => probed(`/assets/${name}`)));
    const server = await serve({ folders: { "/": DIST }, files });
    const runs: Opening[] = [];
    try {
      while (runs.length < RUNS) runs.push(await dropOnce(browser, server.origin, path));
    } finally {
      server.close();
    }
    return {
      paintMs: median(runs.map((run) => run.paintMs)),
      memoryBytes: median(runs.map((run) => run.memoryBytes)),
    };
  });
}

const CALLS = {
  inspect: "inspect(bytes)",
  validate: 'validate(bytes, { environment: "vulkan1.2" })',
};

const timedScript = (call: string) => `
  import init, { inspect, validate } from "/pkg/spirv_inspector.js";
  const [file] = await Promise.all([fetch("/module.spv").then((it) => it.blob()), init()]);
  const start = performance.now();
  const bytes = new Uint8Array(await file.arrayBuffer());
  ${call};
  postMessage(performance.now() - start);`;

/** Times a first call, with reading the file, in a worker of a new browser. */
export function firstCallInChromium(work: keyof typeof CALLS, path: string): Promise<number> {
  return withBrowser(async (browser) => {
    const files = {
      "/index.html": "",
      "/worker.js": timedScript(CALLS[work]),
      "/module.spv": readFileSync(path),
    };
    const server = await serve({ folders: { "/pkg/": join(ROOT, "pkg") }, files });
    try {
      const page = await browser.newPage();
      // A browser that has just started is still busy with itself.
      await page.goto(`${server.origin}/index.html`, { waitUntil: "networkidle" });
      return await page.evaluate<number>(`new Promise((resolve, reject) => {
        const worker = new Worker("/worker.js", { type: "module" });
        [worker.onmessage, worker.onerror] = [({ data }) => resolve(data), reject];
      })`);
    } finally {
      server.close();
    }
  });
}
