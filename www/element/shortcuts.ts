import {
  html,
  type ReactiveController,
  type ReactiveControllerHost,
  type TemplateResult,
} from "lit";
import { failureNote } from "../ui/pane.ts";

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
  #help: unknown;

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
    const confine = (event: Event) => {
      this.#isPageWide = (event.target as HTMLInputElement).checked;
    };
    return html`<div id="shortcuts" popover role="dialog" aria-label="Keyboard shortcuts" @beforetoggle=${this.#loadHelp}>
      <div class="stack padded">
        <div class="heading-row">
          <h2>Keyboard shortcuts</h2>
          <button type="button" popovertarget="shortcuts" popovertargetaction="hide" autofocus>Close</button>
        </div>
        ${this.#help}
        <label ?hidden=${this.#host.shortcuts !== "page"}>
          <input type="checkbox" .checked=${this.#isPageWide} @change=${confine} />
          Also when the focus is outside the viewer
        </label>
      </div>
    </div>`;
  }

  readonly #loadHelp = async (): Promise<void> => {
    this.#help = await import("./shortcut-help.ts").then(({ help }) => help, failureNote);
    this.#host.requestUpdate();
  };
}
