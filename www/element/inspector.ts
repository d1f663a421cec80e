import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { engine } from "../engine/index.ts";
import { wholeReport } from "../engine/report.ts";
import { answered } from "../engine/watched.ts";
import { inlineStyle } from "../ui/inline-style.ts";
import { apart } from "../ui/pane.ts";
import { sharedStyles } from "../ui/styles.ts";
import { besideBar, splitter } from "./beside.ts";
import { fire } from "./events.ts";
import { header, shortHeader } from "./header.ts";
import { type LazyView, LazyViews } from "./lazy-views.ts";
import { Loader } from "./loader.ts";
import { Navigation, takeSettings } from "./navigation.ts";
import type { OpenFile } from "./open-file.ts";
import { Playground } from "./playground.ts";
import { progressBar } from "./progress.ts";
import { Shortcuts } from "./shortcuts.ts";
import {
  blobSource,
  bytesSource,
  inlineText,
  type Source,
  textSource,
  urlSource,
} from "./source.ts";
import { elementStyles } from "./styles.ts";
import "./tab-row.ts";
import { allTabs, type NamedTab, tabAfter, tabsNamed } from "./tabs.ts";

const detailPane: LazyView = {
  name: "details",
  load: () => import("../details/pane.ts"),
};
const SOURCE_PROPERTIES = ["bytes", "file", "src"] as const;
const SEARCH_BOX = 'input[type="search"]';
/** A viewer of at most this many pixels, or with no set height, keeps its toolbars put away. */
const COMPACT_HEIGHT = 480;

/** Lit would not put back a node that it gave up to the other side, so each pane gets a new holder. */
function holding(pane: HTMLElement): unknown {
  return keyed(pane, html`<div class="contents">${pane}</div>`);
}

/** `<spirv-inspector>`: shows one SPIR-V module. See docs/element.md. */
export class SpirvInspector extends LitElement {
  static override styles = [sharedStyles, elementStyles];

  static override properties = {
    src: {},
    bytes: { attribute: false },
    file: { attribute: false },
    fileName: { attribute: "file-name" },
    view: { reflect: true },
    beside: { reflect: true },
    split: { type: Number },
    views: {},
    validate: { reflect: true },
    specialization: { attribute: false },
    names: { attribute: false },
    snippet: { type: Boolean },
    entryPoint: { attribute: "entry-point", reflect: true },
    selection: { reflect: true },
    range: {},
    highlight: {},
    height: { reflect: true },
    theme: { reflect: true },
    shortcuts: {},
    lineage: {},
    editable: { type: Boolean },
  };

  /** The address of a module. Of `src`, `bytes` and `file`, the one set last is shown. */
  declare src?: string | null | undefined;
  /** A binary module, or any text form of one. */
  declare bytes?: Uint8Array | ArrayBuffer | null | undefined;
  /** Like `bytes`, but one over the size limit is refused before it is read. */
  declare file?: Blob | null | undefined;
  /** Shown in the header, in place of the name in `src` or `file`. */
  declare fileName?: string | null | undefined;
  /** A tab's name in lower case. */
  declare view?: string | null | undefined;
  /** The name of a second view, to show next to the first. */
  declare beside?: string | null | undefined;
  /** The first view's share of the width, from 0.2 to 0.8. */
  declare split?: number | null | undefined;
  /** If set, each module is validated: for this environment, such as `"vulkan1.2"`, or if empty for an inferred one. */
  declare validate?: string | null | undefined;
  /** Values for specialization constants, by SpecId. */
  declare specialization?: Readonly<Record<string, string>> | null | undefined;
  /** Names to show, by the number of the id. */
  declare names?: Readonly<Record<string, string>> | null | undefined;
  /** The assembly is only part of a module: what it leaves out is no error. */
  declare snippet?: boolean | undefined;
  /** The tabs to offer, in order: `"instructions types"`. */
  declare views?: string | null | undefined;
  /** `"main"`, or `"main:Fragment"` where names repeat. */
  declare entryPoint?: string | null | undefined;
  /** `"%42"`, `"%albedo"` or `"#310"`. */
  declare selection?: string | null | undefined;
  /** The targets that the listing is limited to: `"%main #10-20"`. */
  declare range?: string | null | undefined;
  /** The targets that the listing marks, written as for `range`. */
  declare highlight?: string | null | undefined;
  /** A CSS length, or a number of pixels. Without it, the element is as tall as its content needs. */
  declare height?: string | null | undefined;
  /** Without it, the theme follows the system's. */
  declare theme?: "light" | "dark" | null | undefined;
  /** `"page"` makes the shortcuts work wherever the focus is. */
  declare shortcuts?: "page" | null | undefined;
  /** While it stays the same, each module is a new build of the one before, and keeps the person's position. */
  declare lineage?: string | null | undefined;
  /** Shows the module as assembly in an editor, which the views follow. */
  declare editable?: boolean | undefined;

  readonly #lazyViews = new LazyViews(this);
  readonly #heightSheet = new CSSStyleSheet();
  readonly #contentChanges = new MutationObserver(() => this.#followInlineText());
  #inlineText = "";
  #showsTools = false;
  #navigation: Navigation | undefined;

  readonly #loader = new Loader(this, {
    isSnippet: () => this.snippet === true,
    prepare: () => Promise.all(this.#likelyFirstView().map((tab) => this.#lazyViews.load(tab))),
    adjust: (file) => this.#adjust(file),
    opened: (file) => this.#announce(file),
    failed: (message) =>
      void this.#viewDrawn().finally(() => fire(this, "spirv-error", { message })),
  });

  readonly #playground = new Playground(this, this.#loader);

  readonly #shortcuts = new Shortcuts(this, {
    find: () => this.#focusSearch(),
    stepView: (step) => this.#showView((at) => tabAfter(at.tabs, at.tab, step).name),
    showViewAt: (position) => this.#showView((at) => (at.tabs[position] ?? at.tab).name),
    toggleBeside: () => this.#navigation?.toggleBeside(),
    revealSelection: async () => {
      const instruction = await answered(
        () => this.#navigation?.context.selection.instruction ?? null,
      );
      if (instruction !== null) this.#navigation?.reveal(instruction);
    },
    clearSelection: () => {
      const at = this.#navigation;
      if (!at?.hasSelection && !at?.hasHighlight) return false;
      at.clearSelection();
      return true;
    },
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.#contentChanges.observe(this, { childList: true, characterData: true, subtree: true });
    this.#followInlineText();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#contentChanges.disconnect();
  }

  #followInlineText(): void {
    const text = inlineText(this);
    if (text === this.#inlineText) return;
    this.#inlineText = text;
    if (SOURCE_PROPERTIES.every((name) => !this[name]))
      this.#loader.load(this.#sourceFrom(undefined));
  }

  #sourceFrom(property: (typeof SOURCE_PROPERTIES)[number] | undefined): Source | undefined {
    if (property === "bytes" && this.bytes) return bytesSource(this.bytes);
    if (property === "file" && this.file) return blobSource(this.file);
    if (property === "src" && this.src) return urlSource(this.src);
    return this.#inlineText ? textSource(this.#inlineText) : undefined;
  }

  #likelyFirstView(): readonly LazyView[] {
    return tabsNamed(this.view ?? "", tabsNamed(this.views ?? "", allTabs)).slice(0, 1);
  }

  /** Settles when the current view, and the widgets in it, have been drawn. */
  async #viewDrawn(): Promise<void> {
    await this.updateComplete;
    const shown = [this.#navigation?.tab ?? [], this.#navigation?.beside ?? []].flat();
    await Promise.all(shown.map((tab) => this.#lazyViews.load(tab)));
    // An answer of the engine can bring a widget that asks for more.
    const module = this.#loader.file?.module;
    do await new Promise((resolve) => setTimeout(resolve));
    while (module?.isBusy || engine.isBusy);
  }

  async #adjust(file: OpenFile): Promise<void> {
    const old = this.#loader.file;
    file.lineage = this.lineage || undefined;
    if (old && (file.source.isEdit || (file.lineage && file.lineage === old.lineage)))
      await (await import("./rebuild.ts")).carryOver(this, old, file);
    else await takeSettings(this, file);
  }

  async #announce(file: OpenFile): Promise<void> {
    await this.#viewDrawn();
    // A trap is announced as an error, and a cancelled call needs no word.
    const detail = await wholeReport(file.module).catch(() => undefined);
    if (detail && this.#loader.file === file) fire(this, "spirv-load", detail);
    file.drawn.resolve();
  }

  /** Any element with `data-id` tells its id's type, value and definition. */
  async #describeId({ target }: Event): Promise<void> {
    const link = (target as Element).closest<HTMLElement>("[data-id]");
    const id = link?.dataset.id;
    const text = id && (await this.#loader.file?.module.ask.describeId(Number(id)));
    if (text && link?.dataset.id === id) link.title = text;
  }

  #showView(pick: (at: Navigation) => string): void {
    this.#navigation?.chooseView(pick(this.#navigation));
  }

  async #focusSearch(): Promise<void> {
    const find = () =>
      this.renderRoot.querySelector<HTMLInputElement>(`.side:focus-within ${SEARCH_BOX}`) ??
      this.renderRoot.querySelector<HTMLInputElement>(`.side ${SEARCH_BOX}`);
    if (!find()) {
      this.#navigation?.showView("instructions");
      await this.#viewDrawn();
    }
    const box = find();
    box?.focus();
    box?.select();
  }

  /** Through a style sheet, which leaves the host page's own `style` attribute alone. */
  #applyHeight(): void {
    const height = this.height?.replace(/^[\d.]+$/, "$&px") ?? "";
    this.#heightSheet.replaceSync(
      CSS.supports("height", height) ? `:host { height: ${height} }` : "",
    );
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("height")) this.#applyHeight();
    if (this.editable) this.validate ??= "";
    const touched = SOURCE_PROPERTIES.filter((name) => changed.has(name));
    if (touched.length > 0) {
      this.#loader.load(
        this.#sourceFrom([...touched, ...SOURCE_PROPERTIES].find((name) => this[name])),
      );
    } else if (changed.has("snippet")) this.#loader.load(this.#loader.source);
    const { file, source } = this.#loader;
    if (file !== this.#navigation?.file) {
      this.#navigation = file && new Navigation(this, file);
      this.#lazyViews.dropPanes();
    }
    // Until the next file has opened, the attributes describe that one, and this one stays as it is.
    if (file?.source === source) this.#navigation?.showName(this.fileName);
    if (!this.#loader.isOpening) this.#navigation?.follow(changed);
  }

  protected override update(changed: PropertyValues<this>): void {
    const hadFocus = this.shadowRoot?.activeElement;
    super.update(changed);
    // A link that removes itself, by changing the view, must not strand the keyboard.
    if (hadFocus && !hadFocus.isConnected)
      this.shadowRoot?.getElementById("panel")?.focus({ preventScroll: true });
  }

  protected override firstUpdated(): void {
    this.shadowRoot?.adoptedStyleSheets.push(this.#heightSheet);
  }

  override render(): TemplateResult {
    const navigation = this.#navigation;
    return html`<div class="themed frame" part="frame" @pointerover=${this.#describeId}>
      ${this.#playground.render()}
      <div class="viewer">
        ${apart(() => this.#progress())}${this.#errorBanner()}
        ${navigation ? keyed(navigation, this.#viewer(navigation)) : html`<slot class="fallback"></slot>`}
      </div>
    </div>`;
  }

  #progress(): unknown {
    const { isOpening, source, file } = this.#loader;
    if (isOpening)
      return progressBar(`Opening ${source?.name || "the module"}`, () => this.#loader.cancel());
    // All viewers share the free functions, so only the one in use says that they are busy.
    if (!file?.module.isBusy)
      return engine.isBusy && this.matches(":focus-within") ? progressBar("Loading") : nothing;
    return progressBar(this.#navigation?.task.get() ?? "Working", () => file.module.cancel());
  }

  #errorBanner(): unknown {
    const { error, file } = this.#loader;
    if (!error) return nothing;
    return html`<div role="alert" class="heading-row">
      <p class="error" tabindex="0">${error}</p>
      <button type="button" ?hidden=${!file} @click=${() => this.#loader.dismissError()}>Dismiss</button>
    </div>`;
  }

  /** On a documentation page, a viewer is mostly content. */
  get #isCompact(): boolean {
    return !this.height || Number(this.height.replace(/px$/, "")) <= COMPACT_HEIGHT;
  }

  #tabBar(navigation: Navigation, isBare: boolean): TemplateResult {
    const toggleTools = () => {
      this.#showsTools = !this.#showsTools;
      this.requestUpdate();
    };
    return html`<div class="tab-bar">
      <spirv-tabs .navigation=${navigation}></spirv-tabs>
      ${isBare ? apart(() => shortHeader(navigation.context)) : nothing}
      <button type="button" class="quiet when-two-fit" ?hidden=${navigation.tabs.length < 2} aria-pressed=${navigation.beside !== undefined} title="A second view beside this one (b, or Shift with a click on a tab)" @click=${navigation.toggleBeside}>Split</button>
      <button type="button" class="quiet" ?hidden=${!this.#isCompact} aria-pressed=${this.#showsTools} title="Search, options and export" @click=${toggleTools}>Tools</button>
    </div>`;
  }

  #viewer(navigation: Navigation): TemplateResult {
    const { tab, beside, split, hasSelection } = navigation;
    const isBare = this.#isCompact && !this.#showsTools;
    const pane = (view: LazyView, id: string, role: string, label: string) =>
      this.#lazyViews.pane(view, () => navigation.context, {
        id,
        role,
        "aria-label": label,
        tabindex: "0",
      });
    const second = (view: NamedTab) =>
      html`${splitter(navigation)}
        <div class="side second">${besideBar(navigation)}${holding(pane(view, "beside", "region", view.title))}</div>`;
    const sides = html`<div class="sides" ${inlineStyle({ "--split": split })}>
      <div class="side">${holding(pane(tab, "panel", "tabpanel", tab.title))}</div>${beside ? second(beside) : nothing}
    </div>`;
    return html`${isBare ? nothing : apart(() => header(navigation.context))}${this.#tabBar(navigation, isBare)}
      <div class="workspace ${beside ? "is-split" : ""} ${isBare ? "is-bare" : ""}">
        ${sides}${hasSelection ? pane(detailPane, "details", "group", "Details") : nothing}
      </div>
      ${this.#shortcuts.helpSheet()}`;
  }
}
