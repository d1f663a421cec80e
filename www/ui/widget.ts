import { LitElement } from "lit";

/** A component that draws into its parent's shadow root, and so shares its styles. */
export class Widget extends LitElement {
  #onConnected: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#onConnected?.();
  }

  /** Outside the document it waits, since the module that it shows may have been freed. */
  protected override scheduleUpdate(): ReturnType<LitElement["scheduleUpdate"]> {
    if (this.isConnected) return super.scheduleUpdate();
    return new Promise<void>((resolve) => {
      this.#onConnected = resolve;
    }).then(() => this.scheduleUpdate());
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** Registers an element once, though a page may load the script from two addresses. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}
