/** The views of several files. Each is downloaded when it is first shown. */
import { html, type TemplateResult } from "lit";
import type { PageView, Route } from "./address/router.ts";
import type { ListedFile } from "./files/workspace.ts";

export interface PageViewContext {
  /** The same array until a file, or what is known of one, changes. */
  readonly files: readonly ListedFile[];
  /** The file that the element showed last. */
  readonly current: ListedFile | undefined;
  /** Files are still being read. */
  readonly isBusy: boolean;
  /** Goes to a place in a file. */
  show(place: Partial<Route>): void;
  /** Takes up a device check that was cancelled. */
  checkUnchecked(): void;
}

const VIEWS = {
  pipeline: {
    load: () => import("./pipeline/view.ts"),
    render: (context: PageViewContext) =>
      html`<spirv-pipeline .context=${context}></spirv-pipeline>`,
  },
  compare: {
    load: () => import("./compare-picker.ts"),
    render: (context: PageViewContext) =>
      html`<spirv-compare-picker .context=${context}></spirv-compare-picker>`,
  },
  folder: {
    load: () => import("./folder/view.ts"),
    render: (context: PageViewContext) => html`<spirv-folder .context=${context}></spirv-folder>`,
  },
};

export function loadPageView(view: PageView): Promise<unknown> {
  return VIEWS[view].load();
}

/** The element draws itself once its definition has loaded. */
export function renderPageView(view: PageView, context: PageViewContext): TemplateResult {
  return VIEWS[view].render(context);
}
