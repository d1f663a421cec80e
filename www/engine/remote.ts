import { Answers } from "./answers.ts";
import { type Build, full, lite } from "./build.ts";
import type { Answer, Call } from "./protocol.ts";
import { Thread } from "./thread.ts";
import { Watched } from "./watched.ts";

/** A `Blob` can stand for bytes, and is read beside the wasm. */
type Input<Value> = Value extends Uint8Array
  ? Uint8Array | Blob
  : Value extends readonly Uint8Array[]
    ? readonly (Uint8Array | Blob)[]
    : Value;
export type Inputs<List> = { [Index in keyof List]: Input<List[Index]> };

type Asks<Target> = {
  [Name in keyof Target]: Target[Name] extends (...list: infer List) => infer Result
    ? (...list: Inputs<List> & unknown[]) => Promise<Result>
    : never;
};
type Peeks<Target> = {
  [Name in keyof Target]: Target[Name] extends (...list: infer List) => infer Result
    ? (...list: List) => Result | undefined
    : never;
};

/** The wasm ran out of memory or met a bug. It has restarted, so another try may succeed. */
export class TrapError extends Error {}

export interface RemoteOptions {
  /** The class and the parameters of its constructor. Without it, calls go to the free functions. */
  readonly construction?: Pick<Call, "name" | "parameters">;
  readonly hasOwnThread?: boolean;
  /** It stays in the small build until the full one has loaded. */
  readonly startsLite?: boolean;
}

/** The object in one wasm instance. */
interface Session {
  readonly build: Build;
  readonly thread: Thread;
  readonly handle: number | undefined;
  readonly opened: Promise<Answer>;
}

let handlesMade = 0;

function methods<Methods>(call: (name: string, parameters: unknown[]) => unknown): Methods {
  const get =
    (_: object, name: string) =>
    (...parameters: unknown[]) =>
      call(name, parameters);
  return new Proxy({}, { get }) as Methods;
}

/**
 * Stands for an object of the wasm. When that is lost to a trap, a cancelled call or the move to the
 * full build, it is made again and its changes are repeated.
 */
export class Remote<Target> {
  /** Calls a method. Calls are answered in the order in which they are made. */
  readonly ask = methods<Asks<Target>>((name, parameters) => this.#call(name, parameters));
  /** For drawing: a method's remembered answer, or `undefined` until it comes. See `Widget`. */
  readonly peek = methods<Peeks<Target>>((name, parameters) =>
    this.#answers.peek(name, parameters, () => this.#call(name, parameters)),
  );
  /** Hears of a trap in any call. */
  onTrap: ((error: TrapError) => void) | undefined;

  readonly #options: RemoteOptions;
  readonly #answers = new Answers();
  readonly #changes: Call[] = [];
  /** How to reject each call that is under way, and whether it is a change. */
  readonly #running = new Map<(reason: unknown) => void, boolean>();
  readonly #isBusy = new Watched(false);
  #session: Session | undefined;
  #isClosed = false;

  constructor(options: RemoteOptions) {
    this.#options = options;
  }

  /** Like `ask`, for a method that changes the object. `stale` names the peeks that it outdates: by default, all. */
  change(stale?: readonly (keyof Target & string)[]): Asks<Target> {
    return methods((name, parameters) => this.#call(name, parameters, () => this.forget(stale)));
  }

  /** Drops the remembered answers of these methods, or of all. Their readers draw again. */
  forget(stale?: readonly (keyof Target & string)[]): void {
    this.#answers.forget(stale);
  }

  get isBusy(): boolean {
    return this.#isBusy.get();
  }

  /** Whether calling this method starts no download. */
  isAtHand(name: keyof Target & string): boolean {
    return full.isLoaded || (this.#options.startsLite === true && lite.hasModuleMethod(name));
  }

  /** Makes the object now, and throws what its constructor throws. */
  async open(): Promise<void> {
    await this.#call(undefined, []);
  }

  /** Stops the calls that are under way, which reject. Changes still go through, and later calls work. */
  cancel(reason: unknown = new DOMException("It was cancelled.", "AbortError")): void {
    if (this.#running.size === 0) return;
    for (const [reject, isChange] of this.#running) {
      if (!isChange && this.#running.delete(reject)) reject(reason);
    }
    this.#isBusy.set(this.#running.size > 0);
    const thread = this.#session?.thread;
    void this.#leaveSession();
    thread?.end();
  }

  /** Frees the object. Calls that are under way or made later never settle. */
  close(): void {
    this.#isClosed = true;
    this.#running.clear();
    this.#isBusy.set(false);
    const thread = this.#session?.thread;
    void this.#leaveSession();
    if (this.#options.hasOwnThread) thread?.end();
  }

  #call(name: string | undefined, parameters: unknown[], onChange?: () => void): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) return;
      if (this.#running.set(reject, onChange !== undefined).size === 1) this.#isBusy.set(true);
      const isRunning = () => this.#running.has(reject);
      const finish = (settle: (outcome: unknown) => void) => (outcome: unknown) => {
        if (!this.#running.delete(reject)) return;
        if (outcome instanceof TrapError) this.onTrap?.(outcome);
        settle(outcome);
        if (this.#running.size > 0) return;
        this.#isBusy.set(false);
        // Free functions keep nothing, so the shared thread may end between them.
        if (!this.#options.construction && !this.#options.hasOwnThread) void this.#leaveSession();
      };
      this.#run(name, parameters, isRunning, onChange).then(finish(resolve), finish(reject));
    });
  }

  async #run(
    name: string | undefined,
    parameters: unknown[],
    isRunning: () => boolean,
    onChange: (() => void) | undefined,
  ): Promise<unknown> {
    const isLiteModule = this.#options.startsLite && this.#options.construction;
    if (name && isLiteModule && !this.isAtHand(name as keyof Target & string)) await full.load();
    onChange?.();
    while (isRunning()) {
      const session = this.#currentSession();
      const { thread, handle } = session;
      const opened = await session.opened;
      const isOpen = opened.kind === "result" && isRunning();
      const answer = name && isOpen ? await thread.call({ handle, name, parameters }) : opened;
      if ((!isOpen || answer.kind === "lost") && this.#session === session)
        void this.#leaveSession();
      if (answer.kind === "lost") continue;
      if (answer.kind !== "result") throw errorOf(answer);
      if (name && onChange) this.#changes.push({ name, parameters });
      return answer.result;
    }
    return undefined;
  }

  #currentSession(): Session {
    const { startsLite, hasOwnThread, construction } = this.#options;
    const build = startsLite && !full.isLoaded ? lite : full;
    if (this.#session?.build === build) return this.#session;
    const left = this.#leaveSession();
    const thread = hasOwnThread ? Thread.start(build) : Thread.share(build);
    const handle = construction && handlesMade++;
    // The session before may still have changes to answer.
    const opened = left.then(async (): Promise<Answer> => {
      if (!construction) return { kind: "result", result: undefined };
      const made = thread.call({ ...construction, handle, makesObject: true });
      for (const change of this.#changes) void thread.call({ ...change, handle });
      return made;
    });
    this.#session = { build, thread, handle, opened };
    return this.#session;
  }

  async #leaveSession(): Promise<void> {
    const session = this.#session;
    if (!session) return;
    this.#session = undefined;
    const { thread, handle, opened } = session;
    await opened;
    if (handle !== undefined) await thread.call({ handle, name: "free", parameters: [] });
    thread.release();
  }
}

function errorOf({ kind, message }: Extract<Answer, { message: string }>): Error {
  if (kind === "error") return new Error(message);
  return new TrapError(
    `The inspector crashed on this module (${message}): it ran out of memory or met a bug of its own. It has restarted, and can open other files.`,
  );
}
