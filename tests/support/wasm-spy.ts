import type { Page } from "playwright-core";

declare global {
  /** What {@link spyOnWasm} has seen, and the export that is to trap once. */
  var wasmSpy: {
    calls: Record<string, number>;
    memories: WebAssembly.Memory[];
    trapIn?: string | undefined;
    /** What it throws, in place of a `RuntimeError`. */
    trap?: Error;
  };
}

/** Reloads the page with a go-between around the exports of each wasm file that it loads. */
export async function spyOnWasm(page: Page): Promise<void> {
  await page.addInitScript(() => {
    globalThis.wasmSpy = { calls: {}, memories: [] };
    const watch =
      (name: string, call: CallableFunction) =>
      (...parameters: unknown[]) => {
        wasmSpy.calls[name] = (wasmSpy.calls[name] ?? 0) + 1;
        if (wasmSpy.trapIn !== name) return call(...parameters);
        wasmSpy.trapIn = undefined;
        throw wasmSpy.trap ?? new WebAssembly.RuntimeError("unreachable");
      };
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (source, imports) => {
      const { module, instance } = await instantiate(source, imports);
      wasmSpy.memories.push(instance.exports.memory as WebAssembly.Memory);
      const watched = Object.entries(instance.exports).map(([name, value]) => [
        name,
        typeof value === "function" ? watch(name, value) : value,
      ]);
      return { module, instance: { exports: Object.fromEntries(watched) } };
    };
  });
  await page.reload();
}
