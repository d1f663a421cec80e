import type { LitElement, ReactiveController } from "lit";
import { messageOf } from "../ui/format.ts";
import { OpenFile } from "./open-file.ts";
import type { Source } from "./source.ts";

/** A viewer starts to load this far from the screen. */
const NEAR_SCREEN = "300px";

export interface LoaderHooks {
  isSnippet(): boolean;
  /** Downloads what the first paint needs, while the module is read. */
  prepare(): Promise<unknown>;
  /** The last step before a file replaces the one on show. */
  adjust(file: OpenFile): Promise<unknown>;
  opened(file: OpenFile): void;
  failed(message: string): void;
}

/** The life of an element's module: opened when wanted, kept when the next fails, freed on removal. */
export class Loader implements ReactiveController {
  /** What is on show. It is that of an earlier source until the present one has opened. */
  file: OpenFile | undefined;
  source: Source | undefined;
  error: string | undefined;

  readonly #host: LitElement;
  readonly #hooks: LoaderHooks;
  readonly #visibility = new IntersectionObserver((entries) => this.#onVisibility(entries), {
    rootMargin: NEAR_SCREEN,
  });
  /** The lifetimes of the file that is being opened, and of the one on show. */
  #opening: AbortController | undefined;
  #showing: AbortController | undefined;
  #isAttached = false;

  constructor(host: LitElement, hooks: LoaderHooks) {
    this.#host = host;
    this.#hooks = hooks;
    host.addController(this);
  }

  get isOpening(): boolean {
    return this.#opening !== undefined;
  }

  hostConnected(): void {
    // An element that was only moved never closed.
    if (this.#isAttached) return;
    this.#isAttached = true;
    this.#start();
  }

  hostDisconnected(): void {
    queueMicrotask(() => {
      if (this.#host.isConnected) return;
      this.#isAttached = false;
      this.#stopOpening();
      this.#show(undefined);
    });
  }

  /** Opens `source`, or closes what is open if there is none. */
  load(source: Source | undefined): void {
    this.source = source;
    this.#stopOpening();
    this.dismissError();
    if (!source) this.#show(undefined);
    else if (this.#host.isConnected) this.#start();
  }

  cancel(): void {
    this.#stopOpening();
    this.#fail("Opening was cancelled.", this.source?.name);
  }

  dismissError(): void {
    this.error = undefined;
    this.#host.requestUpdate();
  }

  #fail(error: unknown, fileName = ""): void {
    const message = messageOf(error);
    this.error = message.includes(fileName) ? message : `${fileName}: ${message}`;
    this.#host.requestUpdate();
    this.#hooks.failed(this.error);
  }

  #start(): void {
    if (this.source?.waitsUntilSeen && !this.file) this.#visibility.observe(this.#host);
    else if (this.source) void this.#open(this.source);
  }

  #stopOpening(): void {
    this.#visibility.disconnect();
    this.#opening?.abort();
    this.#opening = undefined;
  }

  #onVisibility(entries: IntersectionObserverEntry[]): void {
    if (this.source && entries.some((entry) => entry.isIntersecting)) void this.#open(this.source);
  }

  async #open(source: Source): Promise<void> {
    this.#stopOpening();
    const lifetime = new AbortController();
    this.#opening = lifetime;
    this.#host.requestUpdate();
    try {
      const opening = OpenFile.open(source, this.#hooks.isSnippet(), lifetime.signal);
      const [file] = await Promise.all([opening, this.#hooks.prepare()]);
      await this.#hooks.adjust(file);
      lifetime.signal.throwIfAborted();
      this.#opening = this.error = undefined;
      // Keeping it open would only draw the same view and trap again.
      file.module.onTrap = (trap) => {
        this.#show(undefined);
        this.#fail(trap, source.name);
      };
      this.#show(file, lifetime);
      this.#hooks.opened(file);
    } catch (error) {
      if (lifetime.signal.aborted) return;
      this.#stopOpening();
      this.#fail(error, source.name);
    }
  }

  #show(file: OpenFile | undefined, lifetime?: AbortController): void {
    this.#showing?.abort();
    this.#showing = lifetime;
    this.file = file;
    this.#host.requestUpdate();
  }
}
