import { html, type TemplateResult } from "lit";
import { messageOf } from "./format.ts";
import { define, Widget } from "./widget.ts";

const OUTCOME_SHOWN_MS = 2000;

type TextSource = () => string | Promise<string>;

class CopyButton extends Widget {
  static override properties = { label: {}, text: { attribute: false }, outcome: { state: true } };

  declare label: string;
  declare text: TextSource;
  declare outcome: string | undefined;

  #timer: ReturnType<typeof setTimeout> | undefined;

  async #copy(): Promise<void> {
    clearTimeout(this.#timer);
    this.outcome = undefined;
    try {
      if (!isSecureContext) throw new Error("the clipboard needs HTTPS");
      // Safari allows a write only during the click, so the clipboard is handed the promise.
      const text = Promise.resolve(this.text());
      const blob = text.then((it) => new Blob([it], { type: "text/plain" }));
      await Promise.all([
        text,
        navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]),
      ]);
      this.outcome = "Copied";
    } catch (error) {
      this.outcome = `Not copied: ${messageOf(error)}`;
    }
    this.#timer = setTimeout(() => {
      this.outcome = undefined;
    }, OUTCOME_SHOWN_MS);
  }

  override render(): TemplateResult {
    return html`<button type="button" aria-live="polite" @click=${this.#copy}>${this.outcome ?? this.label}</button>`;
  }
}

define("spirv-copy-button", CopyButton);

/** A button that copies `text()`, which is not called until then, and says how that went. */
export function copyButton(label: string, text: TextSource): TemplateResult {
  return html`<spirv-copy-button .label=${label} .text=${text}></spirv-copy-button>`;
}

/** For Ctrl+C. It goes through the button, which says how it went. */
export function pressCopyButton(within: Element): void {
  within.querySelector<HTMLElement>("spirv-copy-button button")?.click();
}
