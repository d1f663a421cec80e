import { html, type TemplateResult } from "lit";
import { engine } from "../../engine/index.ts";
import { define, Widget } from "../../ui/widget.ts";
import { currentDevice, onDeviceChange } from "./device-store.ts";

/**
 * Stands in for content that takes a further download. It waits for a click only as part of a first
 * view, which must stay small: not once the person uses the viewer or has chosen a device.
 */
class DownloadButton extends Widget {
  static override properties = { label: {}, draw: { attribute: false }, isWanted: { state: true } };

  declare label: string;
  declare draw: () => unknown;
  declare isWanted: boolean | undefined;

  #stopListening: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopListening = onDeviceChange(() => this.#want());
    if (currentDevice() || (this.getRootNode() as ShadowRoot).activeElement) this.#want();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopListening?.();
  }

  #want(): void {
    this.isWanted = true;
  }

  override render(): unknown {
    if (this.isWanted || engine.isAtHand("checkDevice")) return this.draw();
    return html`<div><button type="button" @click=${this.#want}>${this.label}</button></div>`;
  }
}

define("spirv-download-button", DownloadButton);

export function afterDownload(label: string, draw: () => unknown): TemplateResult {
  return html`<spirv-download-button class="contents" .label=${label} .draw=${draw}></spirv-download-button>`;
}
