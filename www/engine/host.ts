/** Runs calls beside the wasm: in a worker, or on the page's thread where no worker is allowed. */
import { messageOf } from "../ui/format.ts";
import type { Answer, Call, Request } from "./protocol.ts";

/** The exports that every build has. */
export interface Exports {
  init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  restart(): void;
  checkInputSize(bytes: number): void;
}

/** An overflow of the stack is no `RuntimeError`, but it too abandons the wasm halfway through a call. */
function isTrap(error: unknown): boolean {
  return (
    error instanceof Error && ["RuntimeError", "RangeError", "InternalError"].includes(error.name)
  );
}

export class Host {
  readonly #exports: Exports;
  readonly #objects = new Map<number, object>();
  #lastBatch: Promise<unknown>;

  constructor(exports: Exports, wasm: WebAssembly.Module) {
    this.#exports = exports;
    this.#lastBatch = exports.init({ module_or_path: wasm });
  }

  /** Batches, and the calls in each, run in order. */
  run(calls: readonly Call[]): Promise<Answer[]> {
    const answers = this.#lastBatch.then(async () => {
      const inputs = await Promise.allSettled(calls.map((call) => this.#read(call.parameters)));
      return calls.map((call, index) => this.#answer(call, inputs[index]));
    });
    this.#lastBatch = answers;
    return answers;
  }

  /** Wasm memory never shrinks, so it is given back by starting a new instance. */
  async restartIfEmpty(): Promise<void> {
    await this.#lastBatch;
    if (this.#objects.size === 0) this.#restart();
  }

  #restart(): void {
    this.#objects.clear();
    this.#exports.restart();
    // The glue swaps instances in the next call, but after it has copied that call's strings.
    this.#exports.checkInputSize(0);
  }

  /** Puts its bytes in place of each `Blob`, alone or in a list. */
  async #read(parameters: readonly unknown[]): Promise<readonly unknown[]> {
    if (!parameters.flat().some((parameter) => parameter instanceof Blob)) return parameters;
    const read = async (parameter: unknown) => {
      if (Array.isArray(parameter)) return this.#read(parameter);
      if (!(parameter instanceof Blob)) return parameter;
      this.#exports.checkInputSize(parameter.size);
      const advice = "If it has changed or moved since it was opened, open it again.";
      return new Uint8Array(
        await parameter.arrayBuffer().catch((cause: unknown) => {
          throw new Error(`The file cannot be read. ${advice}`, { cause });
        }),
      );
    };
    return Promise.all(parameters.map(read));
  }

  #answer(call: Call, input: PromiseSettledResult<readonly unknown[]> | undefined): Answer {
    if (input?.status !== "fulfilled") return { kind: "error", message: messageOf(input?.reason) };
    const { handle, makesObject, name } = call;
    const target = handle === undefined || makesObject ? this.#exports : this.#objects.get(handle);
    if (!target) return { kind: "lost" };
    try {
      const member = Reflect.get(target, name);
      if (handle !== undefined && makesObject) {
        this.#objects.set(handle, new member(...input.value));
        return { kind: "result", result: undefined };
      }
      if (handle !== undefined && name === "free") this.#objects.delete(handle);
      return { kind: "result", result: member.apply(target, input.value) };
    } catch (error) {
      // A trap leaves the memory in an unknown state.
      if (isTrap(error)) this.#restart();
      return { kind: isTrap(error) ? "trap" : "error", message: messageOf(error) };
    }
  }
}

/** The body of a worker. */
export function serve(exports: Exports): void {
  let host: Host;
  addEventListener("message", async ({ data }: MessageEvent<Request>) => {
    if (data instanceof WebAssembly.Module) host = new Host(exports, data);
    const answers = await host.run(Array.isArray(data) ? data : []).catch(reportError);
    if (!answers) return;
    const transfer = answers.flatMap((answer) =>
      answer.kind === "result" && ArrayBuffer.isView(answer.result) ? [answer.result.buffer] : [],
    );
    postMessage(answers, { transfer });
  });
}
