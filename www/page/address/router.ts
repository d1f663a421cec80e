import type { ListedFile, Workspace } from "../files/workspace.ts";
import { formatLink, isSameAddress, type Link, type Place, parseLink } from "./address.ts";

export interface Route extends Place {
  /** The file in the element. With none, and no view of the page's own, the start screen shows. */
  readonly file: ListedFile | undefined;
}

/** The views that stand in for the element, because they show several files. */
export const PAGE_VIEWS = ["pipeline", "compare", "folder"] as const;
export type PageView = (typeof PAGE_VIEWS)[number];

export function isPageView(view: string): view is PageView {
  return PAGE_VIEWS.some((name) => name === view);
}

export const START: Route = { file: undefined, view: "", selection: "", entryPoint: "" };

/** A frame shares its history with the page around it, whose Back button it must leave alone. */
export const isFramed = window.parent !== window;

/** Keeps the route, the URL and the browser's history in step. */
export class Router {
  readonly #workspace: Workspace;
  readonly #changed: () => void;
  #place: Place = START;
  /** A key stays valid when a newer build takes the file's place. */
  #fileKey: string | undefined;

  constructor(workspace: Workspace, changed: () => void) {
    this.#workspace = workspace;
    this.#changed = changed;
  }

  get route(): Route {
    return { ...this.#place, file: this.#workspace.files.find(({ key }) => key === this.#fileKey) };
  }

  /** Moves on, so that Back returns here. */
  go(change: Partial<Route>): void {
    const next = { ...this.route, ...change };
    const isSame = next.file?.key === this.#fileKey && this.#urlOf(next) === location.href;
    this.#set(next, isSame ? "replaceState" : "pushState");
  }

  /** Corrects the present entry of the history. */
  replace(change: Partial<Route>): void {
    this.#set({ ...this.route, ...change }, "replaceState");
  }

  /** The change of route that shows `file`: in the same tab, with nothing selected. */
  toFile(file: ListedFile | undefined): Route {
    const { view } = this.#place;
    return { ...START, file, view: isPageView(view) ? "" : view };
  }

  /** Takes the route from the URL. Returns the link if its files have yet to be fetched. */
  followUrl(): Link | undefined {
    const link = parseLink(new URL(location.href));
    const { view, selection, entryPoint } = link;
    this.#place = { view, selection, entryPoint };
    this.#fileKey = history.state?.file;
    this.#changed();
    return link.address && !this.route.file ? link : undefined;
  }

  #set(route: Route, method: "pushState" | "replaceState"): void {
    const { file, ...place } = route;
    this.#place = place;
    this.#fileKey = file?.key;
    // The name of a local file stays out of the URL, which a reload sends to the server.
    if (!isFramed) history[method]({ file: file?.key }, "", this.#urlOf(route));
    this.#changed();
  }

  #urlOf({ file, ...place }: Route): string {
    const isSibling = (other: ListedFile) =>
      other !== file && isSameAddress(other.address, file?.address);
    const fileName = file && this.#workspace.files.some(isSibling) ? file.path : "";
    return formatLink({ ...place, address: file?.address, fileName });
  }
}
