import { html, nothing, type TemplateResult } from "lit";
import type { Reading, SearchState } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { formatCount, plural } from "../../ui/format.ts";
import { searchField, TYPING_PAUSE_MS } from "../../ui/search-field.ts";
import { define, Widget } from "../../ui/widget.ts";

/** `<spirv-search>`: the listing's search box. A long search runs in slices, so that other calls get their turn. */
export class SearchBox extends Widget {
  static override properties = {
    query: { state: true },
    state: { state: true },
    ordinal: { state: true },
  };

  declare context: ViewContext;
  /** Called with the match to go to. */
  declare onMatch: (instruction: number) => void;
  /** Called when the person moves on to the listing by keyboard. */
  declare onLeave: () => void;
  declare query: string | undefined;
  declare state: SearchState | undefined;
  /** Which match is shown, from 1. */
  declare ordinal: number | undefined;

  /** A search stops when another has started. */
  #searches = 0;
  /** Settles when the search has found its first match, or that there is none. */
  #firstMatch: Promise<unknown> = Promise.resolve();
  #unselected:
    | { readonly instruction: number; readonly timer: ReturnType<typeof setTimeout> }
    | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#cancelSelecting();
  }

  /** Goes to the match after or before the selection, round the ends. */
  step(forward: boolean): void {
    this.#firstMatch = this.#firstMatch.then(async () => {
      const { module, selection } = this.context;
      // The first match is on show but not yet selected, so it is the one that is meant.
      const shown = this.#unselected?.instruction;
      const match =
        forward && shown !== undefined
          ? shown
          : await module.ask.nextMatch(shown ?? selection.instruction, forward);
      if (match === undefined) return;
      this.#select(match);
      await this.#show(match);
    });
  }

  async #show(match: number): Promise<void> {
    this.onMatch(match);
    this.ordinal = await this.context.module.ask.matchOrdinal(match);
  }

  #select(match: number): void {
    this.#cancelSelecting();
    this.context.actions.selectInstruction(match);
  }

  #cancelSelecting(): void {
    clearTimeout(this.#unselected?.timer);
    this.#unselected = undefined;
  }

  async #search(query: string): Promise<void> {
    const { module } = this.context;
    const search = ++this.#searches;
    const { promise, resolve: foundFirst } = Promise.withResolvers<void>();
    this.#firstMatch = promise;
    this.#cancelSelecting();
    this.query = query;
    this.ordinal = this.state = undefined;
    void module.change([]).startSearch(query);
    for (let [isShown, isDone] = [false, false]; search === this.#searches && !isDone; ) {
      // The rows mark their matches. Drawing them again after every slice would slow the search.
      const state: SearchState = await module.change([]).continueSearch();
      if (search !== this.#searches) break;
      this.state = state;
      isDone = state.isDone;
      if (isDone) module.forget(["listingRows"]);
      if (state.best === null || isShown) continue;
      isShown = true;
      const { best } = state;
      // Selected at once, every letter typed would be a step in the history.
      const timer = setTimeout(() => this.#select(best), TYPING_PAUSE_MS);
      this.#unselected = { instruction: best, timer };
      await this.#show(best);
      foundFirst();
    }
    foundFirst();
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
    const field = searchField({
      label: "Search instructions",
      placeholder: "Find %42, #310, 0x1a4, word 105, text",
      text: this.query ?? "",
      status: this.#status(),
      hasMatches: Boolean(this.state?.count),
      isBusy: this.state?.isDone === false,
      search: (text) => this.#search(text),
      step: (forward) => this.step(forward),
      leave: this.onLeave,
    });
    return html`${field} ${this.#progress()}${this.#readings()}`;
  }
}

define("spirv-search", SearchBox);
