import {
  html,
  type ReactiveController,
  type ReactiveControllerHost,
  type TemplateResult,
} from "lit";
import { facts } from "../ui/blocks.ts";

export interface Commands {
  find(): void;
  stepView(step: number): void;
  showViewAt(position: number): void;
  toggleBeside(): void;
  revealSelection(): void;
  /** False if nothing was selected. */
  clearSelection(): boolean;
}

type Host = ReactiveControllerHost &
  HTMLElement & { readonly shortcuts?: string | null | undefined };

const HELP: Readonly<Record<string, readonly (readonly [keys: string, effect: string])[]>> = {
  Anywhere: [
    ["/", "Search or filter"],
    ["[ ]", "Previous or next view"],
    ["1–9", "The view with that number"],
    ["b", "Open or close a second view"],
    ["g", "Go to the selection in the listing"],
    ["Esc", "Clear the selection"],
    ["?", "This help"],
  ],
  "In a list": [
    ["↑ ↓ PgUp PgDn Home End", "Move"],
    ["← →", "Step through the row's links"],
    ["Enter", "Select"],
  ],
  "In the listing": [
    ["↓", "From the search box to the rows"],
    ["n N", "Next or previous match"],
    ["f", "Fold or unfold here"],
    ["- +", "Fold or unfold all"],
    ["Shift+↑ Shift+↓", "Select a range"],
    ["Ctrl+A", "Select all"],
    ["Ctrl+C", "Copy the range as text"],
  ],
  "In a graph": [
    ["↑ ↓ ← →", "Move between nodes, or with Shift, pan"],
    ["Enter", "Select, or with Shift, open or follow"],
    ["e", "Show the node's hidden neighbours"],
    ["f", "Unfold or fold a long block"],
    ["+ - 0", "Zoom in, out, or to fit"],
  ],
};

function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  const takesText = 'input:not([type="checkbox"], [type="radio"]), textarea, select';
  return target instanceof HTMLElement && (target.matches(takesText) || target.isContentEditable);
}

/** Keys work while the focus is in the element, or anywhere if it has `shortcuts="page"`. */
export class Shortcuts implements ReactiveController {
  readonly #host: Host;
  readonly #commands: Commands;
  /** WCAG 2.1.4: speech input sets off single-key shortcuts, so people can confine them. */
  #isPageWide = true;

  constructor(host: Host, commands: Commands) {
    this.#host = host;
    this.#commands = commands;
    host.addController(this);
    host.addEventListener("keydown", (event) => {
      this.#onKey(event);
      // Documentation sites have keys of their own, and cannot see into a shadow root.
      if (event.defaultPrevented || (isTyping(event) && !event.ctrlKey && !event.metaKey))
        event.stopPropagation();
    });
  }

  hostUpdated(): void {
    if (this.#host.shortcuts === "page" && this.#host.isConnected)
      document.addEventListener("keydown", this.#onPageKey);
    else this.hostDisconnected();
  }

  hostDisconnected(): void {
    document.removeEventListener("keydown", this.#onPageKey);
  }

  readonly #onPageKey = (event: KeyboardEvent): void => {
    const isBehindDialog = event.composedPath().some((node) => node instanceof HTMLDialogElement);
    if (this.#isPageWide && !isBehindDialog && this.#host.checkVisibility()) this.#onKey(event);
  };

  #onKey(event: KeyboardEvent): void {
    // AltGr, which types [ and ] on many layouts, reports Ctrl and Alt.
    const isChord =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (!event.defaultPrevented && !isChord && !isTyping(event) && this.#run(event.key))
      event.preventDefault();
  }

  #run(key: string): boolean {
    const root = this.#host.shadowRoot;
    const help = root?.getElementById("shortcuts");
    if (!help) return false;
    if (key === "Escape")
      return !root?.querySelector(":popover-open") && this.#commands.clearSelection();
    if (key === "?") help.togglePopover();
    else if (key === "/") this.#commands.find();
    else if (key === "[" || key === "]") this.#commands.stepView(key === "]" ? 1 : -1);
    else if (key === "b") this.#commands.toggleBeside();
    else if (key === "g") this.#commands.revealSelection();
    else if (/^[1-9]$/.test(key)) this.#commands.showViewAt(Number(key) - 1);
    else return false;
    return true;
  }

  helpSheet(): TemplateResult {
    const keyCaps = (keys: string) => keys.split(" ").map((key) => html`<kbd>${key}</kbd> `);
    const confine = (event: Event) => {
      this.#isPageWide = (event.target as HTMLInputElement).checked;
    };
    return html`<div id="shortcuts" popover role="dialog" aria-label="Keyboard shortcuts">
      <div class="stack padded">
        <div class="heading-row">
          <h2>Keyboard shortcuts</h2>
          <button type="button" popovertarget="shortcuts" popovertargetaction="hide" autofocus>Close</button>
        </div>
        ${Object.entries(HELP).map(
          ([where, rows]) =>
            html`<section><h3>${where}</h3>${facts(rows.map(([keys, effect]) => [keyCaps(keys), effect]))}</section>`,
        )}
        <label ?hidden=${this.#host.shortcuts !== "page"}>
          <input type="checkbox" .checked=${this.#isPageWide} @change=${confine} />
          Also when the focus is outside the viewer
        </label>
      </div>
    </div>`;
  }
}
