import { html, nothing, type TemplateResult } from "lit";
import { cache } from "lit/directives/cache.js";
import { keyed } from "lit/directives/keyed.js";
import { isLarge } from "../engine/index.ts";
import { messageOf } from "../ui/format.ts";
import { Widget } from "../ui/widget.ts";
import { parseLink } from "./address/address.ts";
import { openLink } from "./address/open-link.ts";
import {
  isFramed,
  isPageView,
  type PageView,
  type Route,
  Router,
  START,
} from "./address/router.ts";
import type { Example } from "./examples.ts";
import { receiveDropAndPaste } from "./files/drop-and-paste.ts";
import { baseName, fromFiles, type Incoming } from "./files/incoming.ts";
import { pickFolder, pickFollowed } from "./files/pickers.ts";
import { Tasks } from "./files/tasks.ts";
import { isModule, type ListedFile, Workspace } from "./files/workspace.ts";
import { Notices } from "./notices.ts";
import { loadPageView, renderPageView } from "./page-views.ts";
import type { PageParts } from "./parts.ts";
import type { Services } from "./services.ts";
import "./sidebar.ts";
import { Keeper } from "./storage/keeper.ts";
import type { welcome } from "./welcome.ts";
import { WorkArea } from "./work-area.ts";

const TITLE = "SPIR-V Inspector";

/** `<spirv-page>`: the ways in for files, their list, and the element that shows one of them. */
export class Page extends Widget {
  static override properties = { isDraggedOver: { state: true } };

  declare isDraggedOver: boolean | undefined;

  readonly #redraw = () => this.requestUpdate();
  readonly #workspace = new Workspace();
  readonly #router = new Router(this.#workspace, () => this.#onRoute());
  readonly #tasks = new Tasks(this.#redraw);
  readonly #notices = new Notices(this);
  readonly #parts: PageParts = {
    workspace: this.#workspace,
    router: this.#router,
    tasks: this.#tasks,
    notices: this.#notices,
  };
  /** Storing a large file would slow the opening of it. */
  readonly #keeper: Keeper = new Keeper(
    this.#parts,
    this.#redraw,
    () => this.#workArea.isOpening && isLarge(this.#router.route.file?.content),
  );
  readonly #workArea = new WorkArea(this.#parts, this.#keeper, this.#redraw);
  #services: Promise<Services> | undefined;
  #welcome: typeof welcome | undefined;
  /** The start screen must not flash by while stored work or a link opens. */
  #isStarting = true;
  /** Rises when all files are closed, which discards the views that held them. */
  #timesEmptied = 0;

  readonly #actions = {
    chooseFiles: () => this.querySelector<HTMLInputElement>(":scope > input")?.click(),
    chooseFolder: () => pickFolder((files) => this.#open(files)),
    chooseFollowed: () =>
      this.#notices.attempt(async () => {
        const files = await pickFollowed();
        if (files.length > 0) this.#open(files);
      }),
    openExample: ({ name, view }: Example) => {
      const address = { query: `example=${name}`, fragment: "" };
      const link = { ...START, view, address, fileName: "" };
      this.#notices.attempt(() => openLink(this.#parts, link, "go"));
    },
    showStart: () => this.#go(START),
    showFile: (file: ListedFile) => this.#show(this.#router.toFile(file)),
    showView: (view: PageView) => this.#go({ view, selection: "" }),
    close: (files: readonly ListedFile[]) => this.#close(files),
  };

  constructor() {
    super();
    const followsLink = parseLink(new URL(location.href)).address !== undefined;
    const restored = this.#keeper.restore(followsLink);
    receiveDropAndPaste({
      hover: (isOver) => {
        this.isDraggedOver = isOver;
      },
      receive: (items) =>
        this.#notices.attempt(async () => {
          await restored;
          await (await this.#startServices()).opener.openItems(items);
        }),
    });
    addEventListener("popstate", () => this.#followUrl());
    this.#workspace.onChange(() => {
      if (this.#services) this.#checkNew();
      this.requestUpdate();
    });
    for (const name of ["spirv-load", "spirv-error"])
      this.addEventListener(name, () => {
        this.#checkNew();
        this.#keeper.catchUp();
      });
    if (!followsLink) {
      this.#loadWelcome();
      this.#checkNew();
    }
    void restored.then((lastShown) => this.#followUrl(lastShown, true));
  }

  #startServices(): Promise<Services> {
    this.#services ??= import("./services.ts").then(({ startServices }) =>
      startServices(this.#parts),
    );
    return this.#services;
  }

  #withServices(use: (services: Services) => Promise<void>): void {
    this.#startServices().then(use).catch(this.#complain);
  }

  #open(files: readonly Incoming[]): void {
    this.#notices.dismiss();
    this.#withServices(({ opener }) => opener.openFiles(files));
  }

  readonly #complain = (error: unknown) => this.#notices.complain(messageOf(error));

  /** It shares a thread with the module that is being opened, which goes first. */
  #checkNew(): void {
    if (!this.#workArea.isOpening) this.#withServices(({ checker }) => checker.checkNew());
  }

  #go(change: Partial<Route>): void {
    this.#notices.dismiss();
    this.#router.go(change);
  }

  /** A file that has failed gets another try, since memory may have been all that it lacked. */
  #show(change: Partial<Route>): void {
    const { file } = change;
    if (file && !isModule(file) && !file.failure) this.#workspace.note(file, {});
    this.#go(change);
    if (file) this.#withServices(({ follower }) => follower.warnIfChanged(file));
  }

  /** On loading, a link is fetched even if its files were kept, since they may have been rebuilt. */
  async #followUrl(lastShown?: ListedFile, isLoading = false): Promise<void> {
    const link = this.#router.followUrl();
    const { file } = this.#router.route;
    if (link.address && (isLoading || !file)) {
      this.#isStarting = true;
      await this.#notices.attempt(() => openLink(this.#parts, link, file ? "stay" : "replace"));
    } else if (lastShown) this.#router.replace({ file: lastShown });
    else if (this.#router.isAtClosedFile && !isPageView(link.view))
      this.#notices.tell("The file that was on show here is no longer open. Open it again.");
    else this.#notices.dismiss();
    this.#isStarting = false;
    this.requestUpdate();
  }

  #onRoute(): void {
    const { view } = this.#router.route;
    this.requestUpdate();
    this.#keeper.catchUp();
    if (!isPageView(view)) return;
    this.#checkNew();
    loadPageView(view).then(this.#redraw, this.#complain);
  }

  /** If the file on show is closed, its neighbour shows. */
  #close(files: readonly ListedFile[]): void {
    const { file, view } = this.#router.route;
    const position = file ? this.#workspace.files.indexOf(file) : 0;
    this.#workspace.remove(files);
    const left = this.#workspace.files;
    if (left.length === 0) {
      this.#tasks.cancel();
      this.#keeper.erase();
      this.#timesEmptied++;
      this.#go(START);
    } else if (this.#router.isAtClosedFile) {
      const next = this.#router.toFile(left[position] ?? left.at(-1));
      this.#router.replace(isPageView(view) ? { ...next, view } : next);
    }
    this.requestUpdate();
  }

  #onPicked(event: Event): void {
    const input = event.target as HTMLInputElement;
    const files = fromFiles(input.files ?? []);
    // Otherwise picking the same file again, after a rebuild, would not count as a change.
    input.value = "";
    if (files.length > 0) this.#open(files);
  }

  /** A link's first view does without the start screen. */
  #loadWelcome(): void {
    this.#welcome = () => html``;
    import("./welcome.ts").then(({ welcome }) => {
      this.#welcome = welcome;
      this.requestUpdate();
    }, this.#complain);
  }

  /** What shows when the element does not. */
  #otherContent({ file, view }: Route): unknown {
    const { files } = this.#workspace;
    if (isPageView(view) && (files.length > 0 || this.#tasks.isBusy)) {
      return renderPageView(view, {
        workspace: this.#workspace,
        files,
        current: file,
        isBusy: this.#tasks.isBusy,
        show: (change) => this.#show({ ...START, ...change }),
        check: (files) => this.#withServices(({ checker }) => checker.check(files)),
      });
    }
    if (file?.findings.error !== undefined) {
      return html`<section class="empty-note"><h2><bdi>${file.path}</bdi></h2><p class="error" role="alert">${file.findings.error}</p></section>`;
    }
    if (file || this.#isStarting) return nothing;
    if (!this.#welcome) this.#loadWelcome();
    return this.#welcome?.(this.#actions);
  }

  override render(): TemplateResult {
    const { route } = this.#router;
    const { files } = this.#workspace;
    const isStart = !route.file && !(isPageView(route.view) && files.length > 0);
    const sidebar = html`<spirv-sidebar .files=${files} .route=${route} .actions=${this.#actions} .storageStatus=${this.#keeper.status}></spirv-sidebar>`;
    return html`<input type="file" multiple hidden aria-label="Choose files" @change=${this.#onPicked} />
      ${files.length > (isFramed ? 1 : 0) ? sidebar : nothing}
      <main>
        ${isStart ? nothing : html`<h1 class="visually-hidden">${TITLE}</h1>`}
        ${this.#notices.render()}${this.#workArea.render()}
        ${keyed(this.#timesEmptied, html`${cache(this.#otherContent(route))}`)}${this.#tasks.render()}
        <div class="drop-hint" ?hidden=${!this.isDraggedOver}><p>Drop to open</p></div>
      </main>`;
  }

  protected override updated(): void {
    const { file } = this.#router.route;
    document.title = file ? `${baseName(file.path)} – ${TITLE}` : TITLE;
  }
}
