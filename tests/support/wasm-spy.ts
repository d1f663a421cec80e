import type { Page } from "playwright-core";

declare global {
  /** In each worker: what {@link spyOnWasm} has seen, and the export that is to trap once. */
  var wasmSpy: {
    calls: Record<string, number>;
    trapIn?: string | undefined;
    keepsTrapping?: boolean;
    hangIn?: string;
    memory: WebAssembly.Memory;
    /** What it throws, in place of a `RuntimeError`. */
    trap?: Error;
  };
}

const SPY = `{
  globalThis.wasmSpy = { calls: {}, ...globalThis.wasmSpy };
  const watch = (name, call) => (...parameters) => {
    wasmSpy.calls[name] = (wasmSpy.calls[name] ?? 0) + 1;
    if (wasmSpy.hangIn === name) for (;;);
    if (wasmSpy.trapIn !== name) return call(...parameters);
    if (!wasmSpy.keepsTrapping) wasmSpy.trapIn = undefined;
    throw wasmSpy.trap ?? new WebAssembly.RuntimeError("unreachable");
  };
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (module, imports) => {
    const { exports } = await instantiate(module, imports);
    wasmSpy.memory = exports.memory;
    const watched = Object.entries(exports).map(([name, value]) => [
      name,
      typeof value === "function" ? watch(name, value) : value,
    ]);
    return { module, instance: { exports: Object.fromEntries(watched) } };
  };
}`;

/** Reloads the page with a go-between around the wasm's exports in each worker, which runs `setUp` first. */
export async function spyOnWasm(page: Page, setUp = ""): Promise<void> {
  await page.context().route("**/*-worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${SPY}${setUp};${await response.text()}` });
  });
  await page.reload();
}

/** The value of an expression in each of the page's workers. */
export function inWorkers<Value>(page: Page, expression: string): Promise<Value[]> {
  return Promise.all(page.workers().map((worker) => worker.evaluate<Value>(expression)));
}
