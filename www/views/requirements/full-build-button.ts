import { html, nothing, type TemplateResult } from "lit";
import type { ViewContext } from "../../element/view.ts";
import { messageOf } from "../../ui/format.ts";
import { define, Widget } from "../../ui/widget.ts";
import { currentDevice, onDeviceChange } from "./device-store.ts";

/**
 * Stands in for what only the full build can draw. It waits for a click only as part of a first
 * view, which must stay a small download: not once the person uses the viewer or has chosen a device.
 */
class FullBuildButton extends Widget {
  static override properties = { label: {}, context: { attribute: false }, error: { state: true } };

  declare label: string;
  declare context: ViewContext;
  declare error: string | undefined;

  #stopListening: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopListening = onDeviceChange(() => this.#load());
    if (currentDevice() || (this.getRootNode() as ShadowRoot).activeElement) this.#load();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopListening?.();
  }

  #load(): void {
    this.context.actions.loadFullBuild().catch((error) => {
      this.error = messageOf(error);
    });
  }

  override render(): TemplateResult {
    return html`<button type="button" @click=${this.#load}>${this.label}</button>
      ${this.error ? html`<p class="error" role="alert">${this.error}</p>` : nothing}`;
  }
}

define("spirv-full-build-button", FullBuildButton);

export function fullBuildButton(context: ViewContext, label: string): TemplateResult {
  return html`<spirv-full-build-button .context=${context} .label=${label}></spirv-full-build-button>`;
}
