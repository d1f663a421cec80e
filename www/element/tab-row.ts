import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { define, Widget } from "../ui/widget.ts";
import type { Navigation } from "./navigation.ts";
import { type NamedTab, tabAfter } from "./tabs.ts";

/** `<spirv-tabs>`: one row of tabs that scrolls, and a menu of those that are out of sight. */
class TabRow extends Widget {
  static override properties = {
    navigation: { attribute: false, hasChanged: () => true },
    outOfSight: { state: true, hasChanged: (now: unknown, old: unknown) => `${now}` !== `${old}` },
  };

  declare navigation: Navigation;
  /** The names of the tabs that cannot be seen in full. */
  outOfSight: readonly string[] = [];

  readonly #resizes = new ResizeObserver(() => this.#scrollToSelected());
  #selected: NamedTab | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  get #list(): HTMLElement | null {
    return this.querySelector('[role="tablist"]');
  }

  #measure(): void {
    const { scrollLeft = 0, clientWidth = 0, children = [] } = this.#list ?? {};
    const isCut = ({ offsetLeft, offsetWidth }: HTMLElement) =>
      offsetLeft < scrollLeft - 1 || offsetLeft + offsetWidth > scrollLeft + clientWidth + 1;
    this.outOfSight = ([...children] as HTMLElement[]).filter(isCut).map(({ id }) => id);
  }

  /** `scrollIntoView` would move the host page too. */
  #scrollToSelected(): void {
    const [list, tab] = [this.#list, this.querySelector<HTMLElement>('[aria-selected="true"]')];
    if (!list || !tab) return;
    const margin = Math.min(tab.offsetHeight, (list.clientWidth - tab.offsetWidth) / 2);
    const least = tab.offsetLeft + tab.offsetWidth + margin - list.clientWidth;
    list.scrollLeft = Math.min(tab.offsetLeft - margin, Math.max(list.scrollLeft, least));
    this.#measure();
  }

  #onKey(event: KeyboardEvent): void {
    const { tabs, tab, chooseView } = this.navigation;
    const targets: Record<string, NamedTab | undefined> = {
      ArrowRight: tabAfter(tabs, tab, 1),
      ArrowLeft: tabAfter(tabs, tab, -1),
      Home: tabs[0],
      End: tabs.at(-1),
    };
    const target = targets[event.key];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    chooseView(target.name);
    this.querySelector<HTMLElement>(`#tab-${target.name}`)?.focus({ preventScroll: true });
  }

  #onClick({ shiftKey }: MouseEvent, { name }: NamedTab): void {
    if (shiftKey) this.navigation.showBeside(name);
    else this.navigation.chooseView(name);
  }

  #menu(): unknown {
    const others = this.navigation.tabs.filter(({ name }) =>
      this.outOfSight.includes(`tab-${name}`),
    );
    if (others.length === 0) return nothing;
    const item = (tab: NamedTab) =>
      html`<button type="button" popovertarget="more-views" popovertargetaction="hide" @click=${(event: MouseEvent) => this.#onClick(event, tab)}>${tab.title}</button>`;
    return html`<button type="button" class="quiet" popovertarget="more-views">More <span aria-hidden="true">▾</span></button>
      <div id="more-views" class="menu" popover role="group" aria-label="More views">${others.map(item)}</div>`;
  }

  override render(): TemplateResult {
    const { tabs, tab: current, beside } = this.navigation;
    const isCut = (tab: NamedTab | undefined) => this.outOfSight.includes(`tab-${tab?.name}`);
    const button = (tab: NamedTab) =>
      html`<button
        type="button"
        role="tab"
        id="tab-${tab.name}"
        class=${tab === beside ? "is-beside" : nothing}
        aria-selected=${tab === current}
        aria-controls="panel"
        tabindex=${tab === current ? 0 : -1}
        @click=${(event: MouseEvent) => this.#onClick(event, tab)}
      >${tab.title}</button>`;
    return html`<div
        role="tablist"
        aria-label="Views"
        class="${isCut(tabs[0]) ? "fades-in" : ""} ${isCut(tabs.at(-1)) ? "fades-out" : ""}"
        @keydown=${this.#onKey}
        @scroll=${this.#measure}
      >${tabs.map(button)}</div>${this.#menu()}`;
  }

  protected override updated(changed: PropertyValues<this>): void {
    // The More button takes its room from the tabs.
    const hasNewMenu = changed.get("outOfSight")?.length === 0;
    if (hasNewMenu || this.#selected !== this.navigation.tab) this.#scrollToSelected();
    this.#selected = this.navigation.tab;
  }
}

define("spirv-tabs", TabRow);
