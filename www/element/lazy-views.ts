import { html, type LitElement, type TemplateResult } from "lit";
import { emptyNote } from "../ui/blocks.ts";
import { messageOf } from "../ui/format.ts";
import { loadFullBuild } from "./builds.ts";
import type { NamedTab } from "./tabs.ts";
import type { View, ViewContext } from "./view.ts";

/** A view whose code is downloaded when it is first shown. */
export type LazyView = Pick<NamedTab, "name" | "load" | "worksInLite">;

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

function failedView(error: unknown): View {
  return {
    render: () =>
      emptyNote(html`<span class="error">This view cannot be shown: ${messageOf(error)}</span>`),
  };
}

/** Loads views for one element, and gives its shadow root their styles. */
export class LazyViews {
  readonly #host: LitElement;
  readonly #loading = new Map<string, Promise<void>>();
  readonly #loaded = new Map<string, View>();

  constructor(host: LitElement) {
    this.#host = host;
  }

  /** Settles when the view, or the reason why there is none, can be drawn. */
  load(view: LazyView): Promise<void> {
    const loading = this.#loading.get(view.name) ?? this.#import(view);
    this.#loading.set(view.name, loading);
    return loading;
  }

  /** The view's content. `undefined` until it has loaded, when the host updates again. */
  render(view: LazyView, context: ViewContext): TemplateResult | undefined {
    void this.load(view);
    try {
      return this.#loaded.get(view.name)?.render(context);
    } catch (error) {
      reportError(error);
      return failedView(error).render(context);
    }
  }

  async #import({ name, load, worksInLite }: LazyView): Promise<void> {
    const needs = Promise.all([load(), worksInLite || loadFullBuild()]);
    const view = await needs.then(([exports]) => exports.default, failedView);
    this.#host.shadowRoot?.adoptedStyleSheets.push(sheetOf(name, view));
    this.#loaded.set(name, view);
    this.#host.requestUpdate();
  }
}
