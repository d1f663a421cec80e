/** A search field with its buttons and its status. */
import { html, type TemplateResult } from "lit";

/** Enter sooner than this after typing means the first match, which the person has not yet seen. */
export const TYPING_PAUSE_MS = 300;

export interface SearchField {
  readonly label: string;
  readonly placeholder: string;
  readonly text: string;
  readonly status: string;
  readonly hasMatches: boolean;
  readonly isBusy: boolean;
  search(text: string): void;
  step(forward: boolean): void;
  /** Called when the person moves on to the rows by keyboard. */
  leave(): void;
}

export function searchField(field: SearchField): TemplateResult {
  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Enter") field.step(!event.shiftKey);
    else if (event.key === "ArrowDown") field.leave();
    else return;
    event.preventDefault();
  };
  const stepButton = (label: string, symbol: string, forward: boolean) =>
    html`<button type="button" aria-label=${label} title=${label} ?disabled=${!field.hasMatches} @click=${() => field.step(forward)}>${symbol}</button>`;
  return html`<input
      type="search"
      aria-label=${field.label}
      placeholder=${field.placeholder}
      spellcheck="false"
      autocapitalize="off"
      .value=${field.text}
      @input=${(event: Event) => field.search((event.target as HTMLInputElement).value)}
      @keydown=${onKey}
    />
    ${stepButton("Previous match", "↑", false)}${stepButton("Next match", "↓", true)}
    <span class="muted" role="status" aria-busy=${field.isBusy}>${field.status}</span>`;
}
