import { html, type TemplateResult } from "lit";
import type { Tab } from "./view.ts";

export interface NamedTab extends Tab {
  /** The view's folder, and its value in the `view` attribute. */
  readonly name: string;
}

const found = import.meta.glob<Tab>("../views/*/tab.ts", { eager: true, import: "default" });

export const allTabs: readonly NamedTab[] = Object.entries(found)
  .map(([path, tab]) => ({ ...tab, name: path.split("/").at(-2) ?? path }))
  .sort((a, b) => a.order - b.order);

/** The tabs that a `views` attribute names, in its order. All of them if it names none. */
export function tabsNamed(names: string, tabs: readonly NamedTab[]): readonly NamedTab[] {
  const wanted = new Set(names.toLowerCase().split(/[\s,]+/));
  const named = [...wanted].flatMap((name) => tabs.filter((tab) => tab.name === name));
  return named.length > 0 ? named : tabs;
}

/** The tab `step` further on, going round at the ends. */
export function tabAfter(tabs: readonly NamedTab[], current: NamedTab, step: number): NamedTab {
  return tabs.at((tabs.indexOf(current) + step) % tabs.length) ?? current;
}

export function tabList(
  tabs: readonly NamedTab[],
  current: NamedTab,
  show: (name: string) => void,
): TemplateResult {
  const onKey = (event: KeyboardEvent) => {
    const targets: Record<string, NamedTab | undefined> = {
      ArrowRight: tabAfter(tabs, current, 1),
      ArrowLeft: tabAfter(tabs, current, -1),
      Home: tabs[0],
      End: tabs.at(-1),
    };
    const target = targets[event.key];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(target.name);
    (event.currentTarget as Element).querySelector<HTMLElement>(`#tab-${target.name}`)?.focus();
  };
  const button = (tab: NamedTab) =>
    html`<button
      type="button"
      role="tab"
      id="tab-${tab.name}"
      aria-selected=${tab === current}
      aria-controls="panel"
      tabindex=${tab === current ? 0 : -1}
      @click=${() => show(tab.name)}
    >${tab.title}</button>`;
  return html`<div role="tablist" aria-label="Views" @keydown=${onKey}>${tabs.map(button)}</div>`;
}

/** Scrolls a narrow tab list to its selected tab. `scrollIntoView` would move the host page too. */
export function scrollToSelectedTab(root: ParentNode): void {
  const tab = root.querySelector<HTMLElement>('[role="tab"][aria-selected="true"]');
  const list = tab?.parentElement;
  if (tab && list) list.scrollLeft = tab.offsetLeft - (list.clientWidth - tab.offsetWidth) / 2;
}
