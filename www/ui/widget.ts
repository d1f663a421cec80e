import { LitElement } from "lit";

/** A component that draws into its parent's shadow root, and so shares its styles. */
export class Widget extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** Registers an element once, though a page may load the script from two addresses. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}
