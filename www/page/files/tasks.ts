import { html, nothing, type TemplateResult } from "lit";
import { formatCount } from "../../ui/format.ts";

/** Drawing the progress of each file would take longer than reading it. */
const REDRAW_EVERY_MS = 300;

export interface Task {
  readonly signal: AbortSignal;
  /** Counts `steps` more as done. */
  advance(steps: number): void;
}

interface Running {
  readonly label: string;
  readonly total: number | undefined;
  readonly controller: AbortController;
  done: number;
}

/** Long work, with its progress bar and its Cancel button. */
export class Tasks {
  readonly #running = new Set<Running>();
  readonly #changed: () => void;
  #redraw: ReturnType<typeof setTimeout> | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get isBusy(): boolean {
    return this.#running.size > 0;
  }

  /** The work's result, or `undefined` if it was cancelled. */
  async run<Result>(
    label: string,
    total: number | undefined,
    work: (task: Task) => Promise<Result>,
  ): Promise<Result | undefined> {
    const running = { label, total, controller: new AbortController(), done: 0 };
    const { signal } = running.controller;
    this.#running.add(running);
    this.#changed();
    try {
      const result = await work({ signal, advance: (steps) => this.#advance(running, steps) });
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (!signal.aborted) throw error;
      return undefined;
    } finally {
      this.#running.delete(running);
      this.#changed();
    }
  }

  cancel(): void {
    for (const { controller } of this.#running) controller.abort();
  }

  #advance(running: Running, steps: number): void {
    running.done += steps;
    this.#redraw ??= setTimeout(() => {
      this.#redraw = undefined;
      this.#changed();
    }, REDRAW_EVERY_MS);
  }

  render(): TemplateResult | typeof nothing {
    const [running] = this.#running;
    if (!running) return nothing;
    const { label, done, total } = running;
    const count = [done || undefined, total].flatMap((number) => number ?? []).map(formatCount);
    return html`<div class="task held-back">
      <span>${label}${done > 0 ? html` <span class="muted">${count.join(" of ")}</span>` : nothing}</span>
      <progress aria-label=${label} max=${total ?? nothing} value=${total === undefined ? nothing : done}></progress>
      <button type="button" @click=${() => this.cancel()}>Cancel</button>
    </div>`;
  }
}
