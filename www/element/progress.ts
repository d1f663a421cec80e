import { html, nothing, type TemplateResult } from "lit";

/** A bar that fades in after 200 ms. It is all CSS animation, which goes on even while a script runs. */
export function progressBar(label: string, cancel?: () => void): TemplateResult {
  return html`<div class="progress">
    <div role="progressbar" aria-label=${label}></div>
    <span>${label}… ${cancel ? html`<button type="button" class="link" @click=${cancel}>Cancel</button>` : nothing}</span>
  </div>`;
}
