/** The only way to the wasm. It runs in workers, so no call holds up the page. */
import { full } from "./build.ts";
import type * as Exports from "./full.ts";
import { type Inputs, Remote, TrapError } from "./remote.ts";
import { Thread } from "./thread.ts";

export { Remote, TrapError };

type Functions = typeof Exports;
type Classes = Pick<Functions, "Module" | "Comparison" | "Device">;

export type RemoteModule = Remote<Exports.Module>;

/** Larger input gets a thread of its own: it holds up no other viewer, and its memory goes with it. */
const SHARED_THREAD_BYTES = 1 << 20;

/** The free functions, for quick work. */
export const engine = new Remote<Functions>({});
const liteEngine = new Remote<Functions>({ startsLite: true });

/** Rejects if input of this many bytes would be refused. */
export function checkInputSize(bytes: number): Promise<void> {
  return (full.isWanted ? engine : liteEngine).ask.checkInputSize(bytes);
}

/** Starts to download all of the wasm. If that fails, the call that needs it tries again and says why. */
export function preload(): void {
  full.load().catch(() => {});
}

/** Makes the first file as quick to open as later ones. Call it while nothing else is going on. */
export function warmUp(sample: Blob): void {
  void Thread.prepare(full).call({ name: "warmUp", parameters: [sample] });
}

export function isLarge(input: unknown): boolean {
  const size = input instanceof Uint8Array ? input.length : input instanceof Blob ? input.size : 0;
  return size > SHARED_THREAD_BYTES;
}

async function unlessAborted<Result>(
  remote: Pick<Remote<unknown>, "close">,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const { promise: aborted, reject } = Promise.withResolvers<never>();
  const abort = () => {
    reject(signal.reason);
    remote.close();
  };
  signal.addEventListener("abort", abort);
  try {
    return await Promise.race([aborted, work()]);
  } finally {
    signal.removeEventListener("abort", abort);
  }
}

/** For long or large work. The thread ends with `work`, or when `signal` aborts, which rejects. */
export async function inOwnThread<Result>(
  signal: AbortSignal,
  work: (own: Remote<Functions>) => Promise<Result>,
): Promise<Result> {
  const own = new Remote<Functions>({ hasOwnThread: true });
  return unlessAborted(own, signal, () => work(own)).finally(() => own.close());
}

/** For examining files of this many bytes in all. Its memory goes when `work` ends. */
export async function withExaminer(
  device: ConstructorParameters<Functions["Examiner"]>[0],
  bytes: number,
  signal: AbortSignal,
  work: (examiner: Remote<Exports.Examiner>) => Promise<void>,
): Promise<void> {
  const examiner = new Remote<Exports.Examiner>({
    construction: { name: "Examiner", parameters: [device] },
    hasOwnThread: bytes > SHARED_THREAD_BYTES,
  });
  return unlessAborted(examiner, signal, () => work(examiner)).finally(() => examiner.close());
}

/** Makes an object of the wasm, which lives until it is closed or `signal` aborts. */
export async function open<Name extends keyof Classes>(
  name: Name,
  parameters: Inputs<ConstructorParameters<Classes[Name]>> & unknown[],
  signal: AbortSignal,
): Promise<Remote<InstanceType<Classes[Name]>>> {
  const hasOwnThread = parameters.some(isLarge);
  const attempt = async (startsLite: boolean) => {
    const construction = { name, parameters };
    const remote = new Remote<InstanceType<Classes[Name]>>({
      construction,
      hasOwnThread,
      startsLite,
    });
    await unlessAborted(remote, signal, () => remote.open());
    signal.addEventListener("abort", () => remote.close());
    return remote;
  };
  if (name !== "Module" || hasOwnThread || full.isWanted) return attempt(false);
  return attempt(true).catch((error: unknown) => {
    if (error instanceof TrapError) throw error;
    // What is no binary may be one of the text forms.
    return attempt(false);
  });
}
