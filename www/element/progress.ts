import { html, nothing, type TemplateResult } from "lit";

/** Settles once what is in the DOM has been painted, or at once in a tab that does not paint. */
export function afterPaint(): Promise<void> {
  if (document.hidden) return Promise.resolve();
  const NO_FRAME_MS = 100;
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, NO_FRAME_MS);
  });
}

/** A bar that fades in after 200 ms. It is all CSS animation, which goes on even while a script runs. */
export function progressBar(label: string, cancel?: () => void): TemplateResult {
  return html`<div class="progress">
    <div role="progressbar" aria-label=${label}></div>
    <span>${label}… ${cancel ? html`<button type="button" class="link" @click=${cancel}>Cancel</button>` : nothing}</span>
  </div>`;
}
