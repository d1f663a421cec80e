import type { Build } from "./build.ts";
import type { Answer, Call, Request } from "./protocol.ts";

/** A shared thread that nothing uses ends after this long, and gives its memory back. */
const IDLE_MS = 3000;

interface Connection {
  run(calls: readonly Call[]): Promise<readonly Answer[]>;
  end(): void;
}

/** Rejects if the script is from another origin, or the page's policy forbids workers. */
async function inWorker(build: Build): Promise<Connection> {
  const worker = new Worker(build.workerUrl, { type: "module" });
  const waiting: ((answers: readonly Answer[]) => void)[] = [];
  worker.onmessage = ({ data }) => waiting.shift()?.(data);
  const failure = new Promise<never>((_, reject) => worker.addEventListener("error", reject));
  const run = (request: Request) =>
    new Promise<readonly Answer[]>((resolve) => {
      worker.postMessage(request);
      waiting.push(resolve);
    });
  try {
    await Promise.race([build.load().then(run), failure]);
  } catch (error) {
    worker.terminate();
    throw error;
  }
  return { run, end: () => worker.terminate() };
}

async function onPage(build: Build): Promise<Connection> {
  const host = await build.pageHost();
  // All threads share this instance, so one that ends must free its own objects.
  const handles = new Set<number>();
  const run = async (calls: readonly Call[]) => {
    for (const { handle, name } of calls) {
      if (handle !== undefined) handles[name === "free" ? "delete" : "add"](handle);
    }
    // A task of its own lets the page draw and take input between batches.
    await new Promise((resolve) => setTimeout(resolve));
    return host.run(calls);
  };
  const end = async () => {
    await run([...handles].map((handle) => ({ handle, name: "free", parameters: [] })));
    await host.restartIfEmpty();
  };
  return { run, end };
}

/** A wasm instance, in a worker if one is allowed. The calls of one tick travel together. */
export class Thread {
  static readonly #shared = new Map<Build, Thread>();
  static readonly #spare = new Map<Build, Thread>();

  readonly #build: Build;
  readonly #connection: Promise<Connection>;
  readonly #unanswered = new Set<(answer: Answer) => void>();
  #batch: { call: Call; settle: (answer: Answer) => void }[] = [];
  #users = 0;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  #hasEnded = false;

  private constructor(build: Build) {
    this.#build = build;
    this.#connection = inWorker(build).catch(() => onPage(build));
    this.#connection.catch(() => this.#unshare());
  }

  /** Starts a thread ahead of its use. The next {@link start} takes it. */
  static prepare(build: Build): Thread {
    const thread = Thread.start(build);
    Thread.#spare.set(build, thread);
    return thread;
  }

  static start(build: Build): Thread {
    const spare = Thread.#spare.get(build);
    Thread.#spare.delete(build);
    return spare ?? new Thread(build);
  }

  /** The thread of all small work on the page. Call `release` when done with it. */
  static share(build: Build): Thread {
    const thread = Thread.#shared.get(build) ?? Thread.start(build);
    Thread.#shared.set(build, thread);
    thread.#users++;
    clearTimeout(thread.#idleTimer);
    return thread;
  }

  release(): void {
    if (Thread.#shared.get(this.#build) !== this) this.end();
    else if (--this.#users === 0) this.#idleTimer = setTimeout(() => this.end(), IDLE_MS);
  }

  call(call: Call): Promise<Answer> {
    if (this.#hasEnded) return Promise.resolve({ kind: "lost" });
    return new Promise((settle) => {
      this.#unanswered.add(settle);
      if (this.#batch.push({ call, settle }) === 1) void this.#send();
    });
  }

  /** Stops it even in the middle of a call. Every object in it is lost. */
  end(): void {
    this.#hasEnded = true;
    this.#unshare();
    for (const settle of this.#unanswered) settle({ kind: "lost" });
    this.#connection.then(
      ({ end }) => end(),
      () => {},
    );
  }

  #unshare(): void {
    for (const threads of [Thread.#shared, Thread.#spare]) {
      if (threads.get(this.#build) === this) threads.delete(this.#build);
    }
  }

  async #send(): Promise<void> {
    await Promise.allSettled([this.#connection]);
    if (this.#hasEnded) return;
    const batch = this.#batch;
    this.#batch = [];
    const answers = await this.#connection
      .then(({ run }) => run(batch.map(({ call }) => call)))
      .catch(({ message }: Error) => batch.map((): Answer => ({ kind: "error", message })));
    for (const [index, { settle }] of batch.entries()) {
      this.#unanswered.delete(settle);
      settle(answers[index] as Answer);
    }
  }
}
