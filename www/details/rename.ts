import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { ViewContext } from "../element/view.ts";
import { messageOf } from "../ui/format.ts";
import { define, Widget } from "../ui/widget.ts";

/** `<spirv-rename>`: gives the selected id a name, which then holds in every view. */
class Rename extends Widget {
  static override properties = {
    context: { attribute: false },
    isEditing: { state: true },
    error: { state: true },
  };

  declare context: ViewContext;
  isEditing = false;
  declare error: string | undefined;

  protected override willUpdate(changed: PropertyValues<this>): void {
    const old = changed.get("context");
    if (old && old.selection.id !== this.context.selection.id) this.isEditing = false;
  }

  async #setEditing(isEditing: boolean): Promise<void> {
    this.isEditing = isEditing;
    this.error = undefined;
    await this.updateComplete;
    this.querySelector<HTMLElement>("input, button")?.focus({ preventScroll: true });
  }

  async #onKey(event: KeyboardEvent, id: number): Promise<void> {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    const name = (event.target as HTMLInputElement).value.trim().replace(/^%/, "");
    try {
      if (event.key === "Enter") await this.context.actions.rename(id, name);
      await this.#setEditing(false);
    } catch (error) {
      this.error = messageOf(error);
    }
  }

  override render(): unknown {
    const { selection, names } = this.context;
    const { id } = selection;
    if (id === null) return nothing;
    if (!this.isEditing)
      return html`<button type="button" class="link" @click=${() => this.#setEditing(true)}>Rename</button>`;
    return html`<input
        type="text"
        class="code"
        aria-label="New name"
        placeholder="Name, then Enter"
        title="An empty name gives the id its own back"
        spellcheck="false"
        value=${names[id] ?? ""}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event, id)}
      />
      <span class="error" role="status">${this.error}</span>`;
  }
}

define("spirv-rename", Rename);

export function renameControl(context: ViewContext): TemplateResult {
  return html`<spirv-rename .context=${context}></spirv-rename>`;
}
