import type { TemplateResult } from "lit";
import type { CodeMatches } from "../../../pkg/spirv_inspector.js";
import type { RemoteModule } from "../../engine/index.ts";
import { formatCount } from "../../ui/format.ts";
import { searchField, TYPING_PAUSE_MS } from "../../ui/search-field.ts";
import { define, Widget } from "../../ui/widget.ts";

type Match = CodeMatches["lines"][number];

/** `<spirv-code-search>`: finds text in the code, folded or not. It decompiles what it has to, in slices. */
export class CodeSearch extends Widget {
  static override properties = {
    found: { state: true },
    position: { state: true },
    isDone: { state: true },
  };

  declare module: RemoteModule;
  /** Called with what is searched for, in lower case. */
  declare onQuery: (query: string) => void;
  declare onMatch: (match: Match) => void;
  /** Called when the person moves on to the code by keyboard. */
  declare onLeave: () => void;
  /** `undefined` while nothing is searched for. */
  declare found: readonly Match[] | undefined;
  position = 0;
  isDone = true;

  #text = "";
  /** A search stops when another has started. */
  #searches = 0;
  /** When the first match came into sight, until the first step. */
  #shownAt = 0;

  /** Goes to the next or previous match, round the ends. */
  step(forward: boolean): void {
    const count = this.found?.length;
    const isEarly = forward && Date.now() - this.#shownAt < TYPING_PAUSE_MS;
    this.#shownAt = 0;
    if (count && !isEarly) this.#show((this.position + (forward ? 1 : count - 1)) % count);
  }

  #show(position: number): void {
    this.position = position;
    const match = this.found?.[position];
    if (match) this.onMatch(match);
  }

  async #search(text: string): Promise<void> {
    const [search, query] = [++this.#searches, text.trim().toLowerCase()];
    this.#text = text;
    this.onQuery(query);
    this.found = query ? [] : undefined;
    this.isDone = !query;
    for (let next: number | null = 0; this.found && next !== null; ) {
      const slice: CodeMatches = await this.module.ask.findInCode(query, next);
      if (search !== this.#searches) return;
      const hadNone = this.found.length === 0;
      this.found = this.found.concat(slice.lines);
      if (hadNone) {
        this.#shownAt = Date.now();
        this.#show(0);
      }
      next = slice.next;
      this.isDone = next === null;
    }
  }

  #status(): string {
    if (!this.found) return "";
    const count = formatCount(this.found.length);
    if (!this.isDone) return `${count} so far…`;
    return this.found.length > 0 ? `${formatCount(this.position + 1)} of ${count}` : "No matches";
  }

  override render(): TemplateResult {
    return searchField({
      label: "Search the code",
      placeholder: "Find in the code",
      text: this.#text,
      status: this.#status(),
      hasMatches: Boolean(this.found?.length),
      isBusy: !this.isDone,
      search: (text) => this.#search(text),
      step: (forward) => this.step(forward),
      leave: this.onLeave,
    });
  }
}

define("spirv-code-search", CodeSearch);
