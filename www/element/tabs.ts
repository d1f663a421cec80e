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
