/** The views of several files. Each is downloaded when it is first shown. */
import { html, nothing } from "lit";
import type { PageView, Route } from "./address/router.ts";
import type { ListedFile, Workspace } from "./files/workspace.ts";

export interface PageViewContext {
  readonly workspace: Workspace;
  /** The same array until a file, or what is known of one, changes. */
  readonly files: readonly ListedFile[];
  /** The file that the element showed last. */
  readonly current: ListedFile | undefined;
  /** Files are still being read. */
  readonly isBusy: boolean;
  /** Goes to a position in a file. */
  show(position: Partial<Route>): void;
  /** Examines those of `files` that have not been, or not against the present device. */
  check(files: readonly ListedFile[]): void;
}

const VIEWS = {
  pipeline: {
    load: () => import("./pipeline/view.ts"),
    render: (context: PageViewContext) =>
      html`<spirv-pipeline .context=${context}></spirv-pipeline>`,
  },
  compare: {
    load: () => import("./compare/picker.ts"),
    render: (context: PageViewContext) =>
      html`<spirv-compare-picker .context=${context}></spirv-compare-picker>`,
  },
  folder: {
    load: () => import("./folder/view.ts"),
    render: (context: PageViewContext) => html`<spirv-folder .context=${context}></spirv-folder>`,
  },
};

const loaded = new Set<PageView>();

export async function loadPageView(view: PageView): Promise<void> {
  await VIEWS[view].load();
  loaded.add(view);
}

/** Nothing, until the view has loaded. */
export function renderPageView(view: PageView, context: PageViewContext): unknown {
  return loaded.has(view) ? VIEWS[view].render(context) : nothing;
}
