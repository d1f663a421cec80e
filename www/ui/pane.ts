import { html, type PropertyValues } from "lit";
import { FailedAnswer } from "../engine/answers.ts";
import { isMissingAnswers } from "../engine/watched.ts";
import { emptyNote } from "./blocks.ts";
import { messageOf } from "./format.ts";
import { define, Widget } from "./widget.ts";

export function failureNote(error: unknown): unknown {
  return emptyNote(html`<span class="error">This view cannot be shown: ${messageOf(error)}</span>`);
}

/** `<spirv-pane>`: content that waits for its answers, or fails, apart from what is around it. */
export class Pane extends Widget {
  static override properties = { draw: { attribute: false } };

  declare draw: () => unknown;

  override render(): unknown {
    try {
      return this.draw();
    } catch (error) {
      if (error instanceof FailedAnswer) throw error;
      if (!isMissingAnswers()) reportError(error);
      return failureNote(error);
    }
  }

  protected override update(changed: PropertyValues): void {
    const root = this.getRootNode() as ShadowRoot;
    const hadFocus = root.activeElement;
    super.update(changed);
    // A link that removes itself must not strand the keyboard.
    if (hadFocus && !hadFocus.isConnected)
      this.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
  }
}

define("spirv-pane", Pane);

/** Draws part of a template in a pane that takes no room of its own. */
export function apart(draw: () => unknown): unknown {
  return html`<spirv-pane class="contents" .draw=${draw}></spirv-pane>`;
}
