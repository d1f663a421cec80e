/** One build of the wasm: its single instance on the page, and that instance's replacement after a trap. */
import type { Module } from "../../pkg/spirv_inspector.js";
import { messageOf } from "../ui/format.ts";

/** The exports that every build has. */
interface Glue {
  init(): Promise<unknown>;
  restart(): void;
  checkInputSize(bytes: number): void;
  readBlob(blob: Blob): Promise<Uint8Array>;
  /** In the lite build, it lacks most methods. */
  readonly Module: new (
    input: Uint8Array,
  ) => object;
}

/** The wasm trapped. Every object that it had made is gone. */
export class TrapError extends Error {}

/** An overflow of the stack is no `RuntimeError`, but it too abandons the wasm halfway through a call. */
function isTrap(error: unknown): error is Error {
  return (
    error instanceof Error && ["RuntimeError", "RangeError", "InternalError"].includes(error.name)
  );
}

const restartListeners = new Set<() => void>();

/** Calls `listener` after a trap, when open modules are lost. Returns how to stop. */
export function onRestart(listener: () => void): () => void {
  restartListeners.add(listener);
  return () => restartListeners.delete(listener);
}

export class Build {
  /** The full build, once any code on the page has imported it. */
  static full: Build | undefined;

  readonly #glue: Glue;
  #loading: Promise<unknown> | undefined;
  #isLoaded = false;
  #restarts = 0;

  constructor(glue: Glue) {
    this.#glue = glue;
  }

  /** True from the start of its download. */
  get isWanted(): boolean {
    return this.#loading !== undefined;
  }

  get isLoaded(): boolean {
    return this.#isLoaded;
  }

  /** Must settle before any wasm function is called. After a failure, the next call tries again. */
  async load(): Promise<this> {
    this.#loading ??= this.#glue.init();
    try {
      await this.#loading;
    } catch (cause) {
      this.#loading = undefined;
      throw new Error(`The inspector's WebAssembly did not load: ${messageOf(cause)}`, { cause });
    }
    this.#isLoaded = true;
    return this;
  }

  /** Throws if input of this many bytes would be refused. */
  checkInputSize(bytes: number): void {
    this.#glue.checkInputSize(bytes);
  }

  /** Refuses a blob that is over the size limit without reading it. */
  readBlob(blob: Blob): Promise<Uint8Array> {
    return this.#glue.readBlob(blob);
  }

  /** Throws if `input` is not SPIR-V. `onTrap` hears of a trap in any later call on the module. */
  open(input: Uint8Array, onTrap: (error: TrapError) => void): Module {
    return this.withGuardedMethods(
      this.guarded(() => new this.#glue.Module(input)),
      onTrap,
    ) as Module;
  }

  /** Calls into wasm. A trap leaves its memory in an unknown state, so it gets a new instance. */
  guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (cause) {
      if (!isTrap(cause)) throw cause;
      this.#glue.restart();
      // The glue swaps instances in the next call, but after it has copied that call's strings.
      this.#glue.checkInputSize(0);
      this.#restarts += 1;
      for (const listener of restartListeners) queueMicrotask(listener);
      throw new TrapError(
        `The inspector crashed on this module (${cause.message}): it ran out of memory or met a bug of its own. It has restarted, and can open other files.`,
        { cause },
      );
    }
  }

  /** The same wasm object with every method {@link guarded}, so that no view has to think of traps. */
  withGuardedMethods<Target extends object>(
    target: Target,
    onTrap: (error: TrapError) => void,
  ): Target {
    const restartsAtCreation = this.#restarts;
    const call = (key: string | symbol, work: () => unknown) => {
      // Its address means nothing in a new instance, and the glue does not always check.
      if (this.#restarts !== restartsAtCreation) {
        if (key === "free") return undefined;
        throw new TrapError("The inspector crashed, and has restarted.");
      }
      try {
        return this.guarded(work);
      } catch (error) {
        if (error instanceof TrapError) onTrap(error);
        throw error;
      }
    };
    return new Proxy(target, {
      get: (_, key) => {
        const member = this.guarded(() => Reflect.get(target, key));
        if (typeof member !== "function") return member;
        return (...parameters: unknown[]) => call(key, () => member.apply(target, parameters));
      },
    });
  }
}
