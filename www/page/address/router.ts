import type { ListedFile, Workspace } from "../files/workspace.ts";
import { formatLink, type Link, type Position, parseLink, remoteFiles } from "./address.ts";

export interface Route extends Position {
  /** The file in the element. With none, and no view of the page's own, the start screen shows. */
  readonly file: ListedFile | undefined;
}

/** The views that stand in for the element, because they show several files. */
export const PAGE_VIEWS = ["pipeline", "compare", "folder"] as const;
export type PageView = (typeof PAGE_VIEWS)[number];

export function isPageView(view: string): view is PageView {
  return PAGE_VIEWS.some((name) => name === view);
}

export const START: Route = {
  file: undefined,
  view: "",
  beside: "",
  selection: "",
  entryPoint: "",
};

/** A frame shares its history with the page around it, whose Back button it must leave alone. */
export const isFramed = window.parent !== window;

/** Keeps the route, the URL and the browser's history in step. */
export class Router {
  readonly #workspace: Workspace;
  readonly #changed: () => void;
  #position: Position = START;
  /** A key stays valid when a newer build replaces the file. */
  #fileKey: string | undefined;
  #moves = 0;

  constructor(workspace: Workspace, changed: () => void) {
    this.#workspace = workspace;
    this.#changed = changed;
  }

  get route(): Route {
    return { ...this.#position, file: this.#workspace.withKey(this.#fileKey) };
  }

  /** Whether the history has led to a file that is no longer open. */
  get isAtClosedFile(): boolean {
    return this.#fileKey !== undefined && !this.route.file;
  }

  /** Rises whenever the route changes, so that slow work can tell that the person has moved on. */
  get moves(): number {
    return this.#moves;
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

  /** The change of route that shows `file`: in the same views, with nothing selected. */
  toFile(file: ListedFile | undefined): Route {
    const { view, beside } = this.#position;
    return { ...START, file, beside, view: isPageView(view) ? "" : view };
  }

  /** Takes the route from the URL and the history, and returns the URL's link. */
  followUrl(): Link {
    const link = parseLink(new URL(location.href));
    const { view, beside, selection, entryPoint } = link;
    this.#position = { view, beside, selection, entryPoint };
    this.#moves++;
    this.#fileKey = history.state?.file;
    this.#changed();
    return link;
  }

  #set(route: Route, method: "pushState" | "replaceState"): void {
    const { file, ...position } = route;
    this.#position = position;
    this.#fileKey = file?.key;
    this.#moves++;
    // The name of a local file stays out of the URL, which a reload sends to the server.
    if (!isFramed) history[method]({ ...history.state, file: file?.key }, "", this.#urlOf(route));
    this.#changed();
  }

  #urlOf({ file, ...position }: Route): string {
    const siblings = file?.url && file.address ? remoteFiles(file.address) : [];
    const fileName =
      (siblings.length > 1 && siblings.find(({ url }) => url === file?.url)?.path) || "";
    return formatLink({ ...position, address: file?.address, fileName });
  }
}
