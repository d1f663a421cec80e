import { html, type PropertyValues, ReactiveElement, type RootPart, render } from "lit";
import { FailedAnswer } from "../engine/answers.ts";
import { watch } from "../engine/watched.ts";

/**
 * A component that draws into its parent's shadow root, and so shares its styles. If `render` peeks
 * at an answer of the engine that is not here yet, what is drawn stays until all have come.
 */
export abstract class Widget extends ReactiveElement {
  /** The last update drew nothing, and another will follow. */
  protected isWaiting = false;

  readonly #self = new WeakRef(this);
  #content: RootPart | undefined;
  #onConnected: (() => void) | undefined;

  protected abstract render(): unknown;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#content?.setConnected(true);
    this.#onConnected?.();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#content?.setConnected(false);
  }

  /** Outside the document it waits, and so asks nothing of the engine. */
  protected override scheduleUpdate(): ReturnType<ReactiveElement["scheduleUpdate"]> {
    if (this.isConnected) return super.scheduleUpdate();
    return new Promise<void>((resolve) => {
      this.#onConnected = resolve;
    }).then(() => this.scheduleUpdate());
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override update(changed: PropertyValues): void {
    const drawing = watch(this.#self, () => this.#contentOrFailure());
    super.update(changed);
    this.isWaiting = !drawing;
    if (!drawing) return;
    // Directives such as `repeat` run only now, and may peek too.
    watch(this.#self, () => {
      this.#content = render(drawing.result, this, { host: this });
    });
  }

  #contentOrFailure(): unknown {
    try {
      return this.render();
    } catch (error) {
      if (!(error instanceof FailedAnswer)) throw error;
      return html`<p class="empty-note">
        <span class="error">This cannot be shown. ${error.message}</span>
        <button type="button" @click=${error.retry}>Try again</button>
      </p>`;
    }
  }
}

/** Registers an element once, though a page may load the script from two addresses. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}
