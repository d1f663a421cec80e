import type { LitElement } from "lit";
import { failureNote, Pane } from "../ui/pane.ts";
import { progressBar } from "./progress.ts";
import type { NamedTab } from "./tabs.ts";
import type { View, ViewContext } from "./view.ts";

/** A view whose code is downloaded when it is first shown. */
export type LazyView = Pick<NamedTab, "name" | "load">;

/** Shared by all viewers on the page. */
const sheets = new Map<string, CSSStyleSheet>();

function sheetOf(name: string, { styles }: View): CSSStyleSheet {
  let sheet = sheets.get(name);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(`[data-view="${name}"] { ${styles?.cssText ?? ""} }`);
    sheets.set(name, sheet);
  }
  return sheet;
}

/** Loads views for one element, gives its shadow root their styles, and keeps a pane for each. */
export class LazyViews {
  readonly #host: LitElement;
  readonly #loading = new Map<string, Promise<void>>();
  readonly #loaded = new Map<string, View>();
  readonly #panes = new Map<string, Pane>();

  constructor(host: LitElement) {
    this.#host = host;
  }

  /** Settles when the view, or the reason why there is none, can be drawn. */
  load(view: LazyView): Promise<void> {
    const loading = this.#loading.get(view.name) ?? this.#import(view);
    this.#loading.set(view.name, loading);
    return loading;
  }

  /** The view's pane, due to be drawn again. It keeps its state while it is out of the document. */
  pane(view: LazyView, context: () => ViewContext, attributes: Record<string, string>): Pane {
    void this.load(view);
    const pane = this.#panes.get(view.name) ?? new Pane();
    this.#panes.set(view.name, pane);
    for (const [name, value] of Object.entries({ "data-view": view.name, ...attributes }))
      if (pane.getAttribute(name) !== value) pane.setAttribute(name, value);
    pane.draw = () => this.#loaded.get(view.name)?.render(context()) ?? progressBar("Loading");
    return pane;
  }

  /** Call when another file is shown. */
  dropPanes(): void {
    this.#panes.clear();
  }

  async #import({ name, load }: LazyView): Promise<void> {
    const view: View = await load().then(
      (exports) => exports.default,
      (error: unknown) => ({ render: () => failureNote(error) }),
    );
    this.#host.shadowRoot?.adoptedStyleSheets.push(sheetOf(name, view));
    this.#loaded.set(name, view);
    this.#host.requestUpdate();
  }
}
