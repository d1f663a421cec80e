/** The two builds of the wasm. The small one keeps the first view's download within its budget. */
import liteWasm from "../../pkg/lite/spirv_inspector_bg.wasm?url";
import fullWasm from "../../pkg/spirv_inspector_bg.wasm?url";
import { messageOf } from "../ui/format.ts";
import fullWorker from "./full-worker.ts?worker&url";
import type { Exports, Host } from "./host.ts";
import liteWorker from "./lite-worker.ts?worker&url";
import { Watched } from "./watched.ts";

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
  // Not every static host knows the type that streaming needs.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** Downloaded and compiled once, however many workers run it. */
export class Build {
  readonly workerUrl: string;
  readonly #wasmUrl: string;
  readonly #importExports: () => Promise<Exports>;
  readonly #exportNames = new Watched<ReadonlySet<string> | undefined>(undefined);
  #loading: Promise<WebAssembly.Module> | undefined;
  #pageHost: Host | undefined;

  constructor(wasmUrl: string, workerUrl: string, importExports: () => Promise<Exports>) {
    this.#wasmUrl = wasmUrl;
    this.workerUrl = workerUrl;
    this.#importExports = importExports;
  }

  /** True from the start of its download. */
  get isWanted(): boolean {
    return this.#loading !== undefined;
  }

  get isLoaded(): boolean {
    return this.#exportNames.get() !== undefined;
  }

  hasModuleMethod(name: string): boolean {
    return this.#exportNames.get()?.has(`module_${name}`) ?? false;
  }

  /** After a failure, the next call tries again. */
  load(): Promise<WebAssembly.Module> {
    this.#loading ??= compile(this.#wasmUrl).then(
      (wasm) => {
        this.#exportNames.set(new Set(WebAssembly.Module.exports(wasm).map(({ name }) => name)));
        return wasm;
      },
      (cause: unknown) => {
        this.#loading = undefined;
        throw new Error(`The inspector's WebAssembly did not load: ${messageOf(cause)}`, { cause });
      },
    );
    return this.#loading;
  }

  /** The one instance on the page's own thread. */
  async pageHost(): Promise<Host> {
    const loading = [import("./host.ts"), this.#importExports(), this.load()] as const;
    const [{ Host }, exports, wasm] = await Promise.all(loading);
    this.#pageHost ??= new Host(exports, wasm);
    return this.#pageHost;
  }
}

export const lite = new Build(liteWasm, liteWorker, () => import("./lite.ts"));
export const full = new Build(fullWasm, fullWorker, () => import("./full.ts"));
