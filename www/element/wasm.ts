/** The one wasm instance that all viewers on a page share, and its replacement after a trap. */
import init, { lookup, restart } from "../../pkg/spirv_inspector.js";
import { messageOf } from "../ui/format.ts";

let loading: Promise<unknown> | undefined;
let restarts = 0;
const restartListeners = new Set<() => void>();

/** Must settle before any wasm function is called. After a failure, the next call tries again. */
export async function loadWasm(): Promise<void> {
  loading ??= init();
  try {
    await loading;
  } catch (cause) {
    loading = undefined;
    throw new Error(`The inspector's WebAssembly did not load: ${messageOf(cause)}`, { cause });
  }
}

/** The wasm trapped. Every object that it had made is gone. */
export class TrapError extends Error {}

/** Calls `listener` after a trap, when all open modules are lost. Returns how to stop. */
export function onRestart(listener: () => void): () => void {
  restartListeners.add(listener);
  return () => restartListeners.delete(listener);
}

/** Calls into wasm. A trap leaves its memory in an unknown state, so it gets a new instance. */
export function guarded<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    restart();
    // The instance is replaced on the next call, and until then the glue takes lost objects for live.
    lookup("Op", 0);
    restarts += 1;
    for (const listener of restartListeners) queueMicrotask(listener);
    throw new TrapError(
      `The inspector crashed on this module (${cause.message}): it ran out of memory or met a bug of its own. It has restarted, and can open other files.`,
      { cause },
    );
  }
}

/** The same object with every method {@link guarded}, so that no view has to think of traps. */
export function withGuardedMethods<Target extends object>(
  target: Target,
  onTrap: (error: TrapError) => void,
): Target {
  const restartsAtCreation = restarts;
  const call = (work: () => unknown) => {
    try {
      return guarded(work);
    } catch (error) {
      if (error instanceof TrapError) onTrap(error);
      throw error;
    }
  };
  return new Proxy(target, {
    get(_, key) {
      // Its address means nothing in the new instance, and the glue's `free` does not check.
      if (restarts !== restartsAtCreation && key === "free") return () => {};
      const member = call(() => Reflect.get(target, key));
      if (typeof member !== "function") return member;
      return (...parameters: unknown[]) => call(() => member.apply(target, parameters));
    },
  });
}
