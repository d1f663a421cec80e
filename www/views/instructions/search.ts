import { html, nothing, type TemplateResult } from "lit";
import type { Reading, SearchState } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { formatCount, plural } from "../../ui/format.ts";
import { define, Widget } from "../../ui/widget.ts";

/** A match is selected only after a pause, or every letter typed would be a step in the history. */
const TYPING_PAUSE_MS = 300;

/** `<spirv-search>`: the listing's search box. A long search runs in slices, between frames. */
export class SearchBox extends Widget {
  static override properties = {
    query: { state: true },
    state: { state: true },
    ordinal: { state: true },
  };

  declare context: ViewContext;
  /** Called when the matches change, with the one to go to, if any. */
  declare onMatch: (instruction: number | null) => void;
  /** Called when the person moves on to the listing by keyboard. */
  declare onLeave: () => void;
  declare query: string | undefined;
  declare state: SearchState | undefined;
  /** Which match is shown, from 1. */
  declare ordinal: number | undefined;

  #nextSlice: ReturnType<typeof setTimeout> | undefined;
  #unselected:
    | { readonly instruction: number; readonly timer: ReturnType<typeof setTimeout> }
    | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.state?.isDone === false) this.#continue();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#nextSlice);
    this.#cancelSelecting();
  }

  /** Goes to the match after or before the selection, round the ends. */
  step(forward: boolean): void {
    const { module, selection } = this.context;
    const match = module.nextMatch(this.#unselected?.instruction ?? selection.instruction, forward);
    if (match === undefined) return;
    this.#show(match);
    this.#select(match);
  }

  #show(match: number): void {
    this.ordinal = this.context.module.matchOrdinal(match);
    this.onMatch(match);
  }

  #select(match: number): void {
    this.#cancelSelecting();
    this.context.actions.selectInstruction(match);
  }

  #cancelSelecting(): void {
    clearTimeout(this.#unselected?.timer);
    this.#unselected = undefined;
  }

  #search(query: string): void {
    clearTimeout(this.#nextSlice);
    this.#cancelSelecting();
    this.query = query;
    this.ordinal = undefined;
    this.context.module.startSearch(query);
    this.#continue();
  }

  #continue(): void {
    const state = this.context.module.continueSearch();
    this.state = state;
    const { best } = state;
    if (best !== null && this.ordinal === undefined) {
      this.#show(best);
      this.#unselected = {
        instruction: best,
        timer: setTimeout(() => this.#select(best), TYPING_PAUSE_MS),
      };
    } else {
      this.onMatch(null);
    }
    if (!state.isDone) this.#nextSlice = setTimeout(() => this.#continue());
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key === "Enter") this.step(!event.shiftKey);
    else if (event.key === "ArrowDown") this.onLeave();
    else return;
    event.preventDefault();
  }

  #status(): string {
    if (!this.query?.trim() || !this.state) return "";
    const { count, isDone } = this.state;
    if (!isDone) return `${formatCount(count)} so far…`;
    if (count === 0) return "No matches";
    return this.ordinal
      ? `${formatCount(this.ordinal)} of ${formatCount(count)}`
      : plural(count, "match", "matches");
  }

  #progress(): unknown {
    if (!this.state || this.state.isDone) return nothing;
    const { instructionCount } = this.context.report;
    return html`<progress aria-label="Searching" max=${instructionCount} value=${this.state.searched}></progress>`;
  }

  /** Says how an ambiguous query was read, and offers the other ways. */
  #readings(): unknown {
    const [taken, ...others] = this.state?.readings ?? [];
    if (!taken || others.length === 0) return nothing;
    const offer = ({ label, query }: Reading) =>
      html`<button type="button" class="link" @click=${() => this.#search(query)}>${label}</button>`;
    return html`<div class="readings cluster muted">Read as ${taken.label}. Or: ${others.map(offer)}</div>`;
  }

  override render(): TemplateResult {
    const hasMatches = Boolean(this.state?.count);
    const stepButton = (label: string, symbol: string, forward: boolean) =>
      html`<button type="button" aria-label=${label} title=${label} ?disabled=${!hasMatches} @click=${() => this.step(forward)}>${symbol}</button>`;
    return html`<input
        type="search"
        aria-label="Search instructions"
        placeholder="Find %42, #310, 0x1a4, word 105, text"
        spellcheck="false"
        autocapitalize="off"
        .value=${this.query ?? ""}
        @input=${(event: Event) => this.#search((event.target as HTMLInputElement).value)}
        @keydown=${this.#onKey}
      />
      ${stepButton("Previous match", "↑", false)}${stepButton("Next match", "↓", true)}
      <span class="muted" role="status" aria-busy=${this.state?.isDone === false}>${this.#status()}</span>
      ${this.#progress()}${this.#readings()}`;
  }
}

define("spirv-search", SearchBox);
