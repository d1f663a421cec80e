import type { LitElement, ReactiveController } from "lit";
import { messageOf } from "../ui/format.ts";
import { Build, onRestart, TrapError } from "./build.ts";
import { loadAnyBuild, loadFullBuild } from "./builds.ts";
import { OpenFile } from "./open-file.ts";
import { afterPaint, type Progress } from "./progress.ts";
import type { Source } from "./source.ts";

/** A viewer starts to load this far from the screen. */
const NEAR_SCREEN = "300px";
/** Opening less than this is too quick to be worth painting a progress bar first. */
const SLOW_TO_OPEN_BYTES = 16 << 20;

/** A module that outgrows the lite build is open in both. Above this size, that would waste memory. */
const LITE_BUILD_BYTES = 1 << 20;

export interface LoaderHooks {
  /** Downloads what the first paint needs, while the module is read. */
  prepare(): Promise<unknown>;
  opened(file: OpenFile): void;
  failed(message: string): void;
}

/** The life of an element's module: opened when wanted, kept when the next fails, freed on removal. */
export class Loader implements ReactiveController {
  file: OpenFile | undefined;
  error: string | undefined;

  readonly #host: LitElement;
  readonly #progress: Progress;
  readonly #hooks: LoaderHooks;
  readonly #visibility = new IntersectionObserver((entries) => this.#onVisibility(entries), {
    rootMargin: NEAR_SCREEN,
  });
  #source: Source | undefined;
  #reading: AbortController | undefined;
  #stopListening: (() => void) | undefined;

  constructor(host: LitElement, progress: Progress, hooks: LoaderHooks) {
    this.#host = host;
    this.#progress = progress;
    this.#hooks = hooks;
    host.addController(this);
  }

  hostConnected(): void {
    // An element that was only moved never closed.
    if (this.#stopListening) return;
    this.#stopListening = onRestart(() => this.#reopen());
    this.#start();
  }

  hostDisconnected(): void {
    queueMicrotask(() => {
      if (this.#host.isConnected) return;
      this.#stopListening?.();
      this.#stopListening = undefined;
      this.#cancel();
      this.#replace(undefined);
    });
  }

  /** Opens `source`, or closes what is open if there is none. */
  load(source: Source | undefined): void {
    this.#source = source;
    this.#cancel();
    this.dismissError();
    if (!source) this.#replace(undefined);
    else if (this.#host.isConnected) this.#start();
  }

  fail(error: unknown, fileName = ""): void {
    const message = messageOf(error);
    this.error = message.includes(fileName) ? message : `${fileName}: ${message}`;
    this.#host.requestUpdate();
    this.#hooks.failed(this.error);
  }

  dismissError(): void {
    this.error = undefined;
    this.#host.requestUpdate();
  }

  #start(): void {
    if (this.#source?.waitsUntilSeen && !this.file) this.#visibility.observe(this.#host);
    else if (this.#source) void this.#open(this.#source);
  }

  #cancel(): void {
    this.#visibility.disconnect();
    this.#reading?.abort();
  }

  #onVisibility(entries: IntersectionObserverEntry[]): void {
    if (this.#source && entries.some((entry) => entry.isIntersecting))
      void this.#open(this.#source);
  }

  async #open(source: Source): Promise<void> {
    this.#cancel();
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    try {
      await this.#progress.during(`Opening ${source.name || "the module"}`, async () => {
        const loading = [this.#hooks.prepare(), source.read(signal), loadAnyBuild()] as const;
        const [, bytes] = await Promise.all(loading);
        if (bytes.length >= SLOW_TO_OPEN_BYTES) await afterPaint();
        const file = await this.#openInSmallestBuild(source.name, bytes, signal);
        if (signal.aborted) return file.close();
        this.error = undefined;
        this.#replace(file);
        this.#hooks.opened(file);
      });
    } catch (error) {
      if (signal.aborted) return;
      // A download that was refused halfway is still running.
      this.#cancel();
      this.fail(error, source.name);
    }
  }

  async #openInSmallestBuild(
    name: string,
    bytes: Uint8Array,
    signal: AbortSignal,
  ): Promise<OpenFile> {
    const build = await (bytes.length > LITE_BUILD_BYTES ? loadFullBuild() : loadAnyBuild());
    signal.throwIfAborted();
    try {
      return this.#openFile(build, name, bytes);
    } catch (error) {
      // What is no binary may be one of the text forms.
      if (build === Build.full || error instanceof TrapError) throw error;
      return this.#openFile(await loadFullBuild(), name, bytes);
    }
  }

  #openFile(build: Build, name: string, bytes: Uint8Array): OpenFile {
    return new OpenFile(build, name, bytes, (file, trap) => {
      // Opening it again would only draw the same view and trap again.
      if (file !== this.file) return;
      this.#replace(undefined);
      this.fail(trap, name);
      // The host may be in the middle of drawing, when it ignores a request to draw.
      queueMicrotask(() => this.#host.requestUpdate());
    });
  }

  #replace(file: OpenFile | undefined): void {
    const old = this.file;
    this.file = file;
    this.#host.requestUpdate();
    // Its views may call it until they are gone.
    if (old) void this.#host.updateComplete.finally(() => old.close());
  }

  /** Another module made the wasm trap, and took this one with it. */
  #reopen(): void {
    const lost = this.file;
    if (!lost) return;
    this.#replace(undefined);
    try {
      const file = this.#openFile(lost.build, lost.name, lost.bytes);
      if (!file.isLite) file.specialize(lost.specialization);
      this.#replace(file);
    } catch (error) {
      this.fail(error, lost.name);
    }
  }
}
