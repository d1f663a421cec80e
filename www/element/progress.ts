import { html, nothing, type ReactiveControllerHost, type TemplateResult } from "lit";

/** Settles once what is in the DOM has been painted, or at once in a tab that does not paint. */
export function afterPaint(): Promise<void> {
  if (document.hidden) return Promise.resolve();
  const NO_FRAME_MS = 100;
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, NO_FRAME_MS);
  });
}

/**
 * A bar that fades in after 200 ms. It is all CSS animation, which goes on while wasm blocks the
 * main thread.
 */
export function progressBar(label: string): TemplateResult {
  return html`<div class="progress" role="progressbar" aria-label=${label}><span>${label}…</span></div>`;
}

/** The work that an element is waiting for. */
export class Progress {
  readonly #host: ReactiveControllerHost;
  readonly #tasks = new Set<{ label: string }>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  async during<Result>(label: string, work: () => Promise<Result>): Promise<Result> {
    const task = { label };
    this.#tasks.add(task);
    this.#host.requestUpdate();
    try {
      return await work();
    } finally {
      this.#tasks.delete(task);
      this.#host.requestUpdate();
    }
  }

  render(): TemplateResult | typeof nothing {
    const task = [...this.#tasks].at(-1);
    return task ? progressBar(task.label) : nothing;
  }
}
