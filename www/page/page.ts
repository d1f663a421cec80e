import { html, noChange, nothing, type TemplateResult } from "lit";
import { cache } from "lit/directives/cache.js";
import { live } from "lit/directives/live.js";
import { loadFullBuild } from "../element/builds.ts";
import { fire, type SpirvEventDetails } from "../element/events.ts";
import { messageOf } from "../ui/format.ts";
import { Widget } from "../ui/widget.ts";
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
import { baseName, fromFiles } from "./files/incoming.ts";
import { Opener } from "./files/opener.ts";
import { pickFolder } from "./files/pickers.ts";
import { Tasks } from "./files/tasks.ts";
import { isModule, type ListedFile, Workspace } from "./files/workspace.ts";
import { loadPageView, type PageViewContext, renderPageView } from "./page-views.ts";
import { summarize } from "./scan/findings.ts";
import "./sidebar.ts";
import { welcome } from "./welcome.ts";

const TITLE = "SPIR-V Inspector";

interface Notice {
  readonly role: "alert" | "status";
  readonly message: string;
}

/** `<spirv-page>`: the ways in for files, their list, and the element that shows one of them. */
export class Page extends Widget {
  static override properties = { notice: { state: true }, isDraggedOver: { state: true } };

  declare notice: Notice | undefined;
  declare isDraggedOver: boolean | undefined;

  readonly #workspace = new Workspace();
  readonly #router = new Router(this.#workspace, () => this.#onRoute());
  readonly #tasks = new Tasks(() => this.requestUpdate());
  readonly #opener = new Opener(this.#workspace, this.#router, this.#tasks, {
    tell: (message) => {
      this.notice = { role: "status", message };
    },
    complain: (message) => this.#complain(message),
    alreadyRead: (file, bytes) => {
      this.#alreadyRead = { file, bytes };
    },
  });
  #alreadyRead: { file: ListedFile; bytes: Uint8Array } | undefined;
  /** The start screen must not flash by while a link opens. */
  #isOpeningLink = false;

  readonly #actions = {
    chooseFiles: () => this.querySelector<HTMLInputElement>(":scope > input")?.click(),
    chooseFolder: () =>
      pickFolder((files) => this.#attempt(() => this.#opener.openFiles(fromFiles(files)))),
    openExample: ({ name, view }: Example) => {
      const address = { query: `example=${name}`, fragment: "" };
      this.#attempt(() => this.#opener.openLink({ ...START, view, address, fileName: "" }, "go"));
    },
    showStart: () => this.#go(START),
    showFile: (file: ListedFile) => this.#go(this.#router.toFile(file)),
    showView: (view: PageView) => this.#go({ view, selection: "" }),
    close: (files: readonly ListedFile[]) => this.#close(files),
  };

  constructor() {
    super();
    receiveDropAndPaste({
      hover: (isOver) => {
        this.isDraggedOver = isOver;
      },
      receive: (items) => this.#attempt(() => this.#opener.openItems(items)),
    });
    addEventListener("popstate", () => this.#followUrl());
    this.#followUrl();
  }

  #attempt(work: () => Promise<void>): Promise<void> {
    this.notice = undefined;
    return work().catch((error: unknown) => this.#complain(messageOf(error)));
  }

  #complain(message: string): void {
    this.notice = { role: "alert", message };
    void this.updateComplete.then(() => fire(this, "spirv-error", { message }));
  }

  #go(change: Partial<Route>): void {
    this.notice = undefined;
    this.#router.go(change);
  }

  async #followUrl(): Promise<void> {
    const link = this.#router.followUrl();
    if (!link) return;
    this.#isOpeningLink = true;
    await this.#attempt(() => this.#opener.openLink(link, "replace"));
    this.#isOpeningLink = false;
    this.requestUpdate();
  }

  #onRoute(): void {
    const { view } = this.#router.route;
    this.requestUpdate();
    if (!isPageView(view)) return;
    loadPageView(view).then(
      () => this.requestUpdate(),
      (error: unknown) => this.#complain(messageOf(error)),
    );
  }

  /** If the file on show is closed, its neighbour takes its place. */
  #close(files: readonly ListedFile[]): void {
    const { file, view } = this.#router.route;
    const position = file ? this.#workspace.files.indexOf(file) : 0;
    this.#workspace.remove(files);
    const left = this.#workspace.files;
    if (left.length === 0) {
      this.#tasks.cancel();
      this.#go(START);
    } else if (file && files.includes(file)) {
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
    if (files.length > 0) this.#attempt(() => this.#opener.openFiles(files));
  }

  #onLoad({ detail }: CustomEvent<SpirvEventDetails["spirv-load"]>): void {
    const { file } = this.#router.route;
    if (file && !file.address) this.#loadFullBuild();
    if (!file || file.findings.summary) return;
    this.#workspace.note(file, { summary: summarize(detail.report) });
    this.requestUpdate();
  }

  #onNavigate({ detail }: CustomEvent<SpirvEventDetails["spirv-navigate"]>): void {
    this.#go(detail);
    this.#loadFullBuild();
  }

  /**
   * A link's first view makes do with the lite wasm. Someone who brings a file or moves on will want
   * the rest. If that fails to load, the view that needs it tries again and says why.
   */
  #loadFullBuild(): void {
    loadFullBuild().then(
      () => this.querySelector("spirv-inspector")?.requestUpdate(),
      () => {},
    );
  }

  /** The element would go on showing the file before, under this one's name. */
  #onError({ detail }: CustomEvent<SpirvEventDetails["spirv-error"]>): void {
    const { file } = this.#router.route;
    if (file) this.#workspace.note(file, { error: detail.message });
    this.requestUpdate();
  }

  async #share(): Promise<void> {
    const { file, ...place } = this.#router.route;
    const { showShareDialog } = await import("./address/share-dialog.ts");
    if (file) await showShareDialog(file, place);
  }

  /** It stays in the document while another view shows, and so keeps its module and its place. */
  #inspector({ file, view, selection, entryPoint }: Route): TemplateResult {
    const module = file && isModule(file) ? file : undefined;
    if (module && module !== this.#alreadyRead?.file) this.#alreadyRead = undefined;
    const bytes = module && this.#alreadyRead?.bytes;
    const isShown = module !== undefined && !isPageView(view);
    const options = new URLSearchParams(file?.address?.query);
    return html`<spirv-inspector
      height="100%"
      ?hidden=${!isShown}
      shortcuts=${isShown ? "page" : nothing}
      views=${options.get("views") ?? nothing}
      range=${options.get("range") ?? nothing}
      highlight=${options.get("highlight") ?? nothing}
      theme=${document.documentElement.getAttribute("theme") ?? nothing}
      .bytes=${bytes}
      .file=${bytes ? undefined : module?.content}
      .fileName=${module && baseName(module.path)}
      .view=${isShown ? live(view) : noChange}
      .selection=${isShown ? live(selection) : noChange}
      .entryPoint=${isShown ? live(entryPoint) : noChange}
      @spirv-load=${this.#onLoad}
      @spirv-error=${this.#onError}
      @spirv-navigate=${this.#onNavigate}
    ><button type="button" slot="actions" ?hidden=${isFramed} @click=${() => this.#attempt(() => this.#share())}>Share</button></spirv-inspector>`;
  }

  /** What shows when the element does not. */
  #otherContent({ file, view }: Route): unknown {
    const { files } = this.#workspace;
    if (isPageView(view) && (files.length > 0 || this.#tasks.isBusy)) {
      const context: PageViewContext = {
        files,
        current: file,
        isBusy: this.#tasks.isBusy,
        show: (change) => this.#go({ ...START, ...change }),
        checkUnchecked: () => this.#attempt(() => this.#opener.checkUnchecked()),
      };
      return renderPageView(view, context);
    }
    if (file?.findings.error !== undefined) {
      return html`<section class="empty-note"><h2><bdi>${file.path}</bdi></h2><p class="error" role="alert">${file.findings.error}</p></section>`;
    }
    return file || this.#isOpeningLink ? nothing : welcome(this.#actions);
  }

  #noticeBar(): unknown {
    if (!this.notice) return nothing;
    const dismiss = () => {
      this.notice = undefined;
    };
    return html`<div class="notice" role=${this.notice.role}>
      <p tabindex="0">${this.notice.message}</p>
      <button type="button" class="dismiss" aria-label="Dismiss" @click=${dismiss}>×</button>
    </div>`;
  }

  override render(): TemplateResult {
    const { route } = this.#router;
    const { files } = this.#workspace;
    const hasSidebar = files.length > (isFramed ? 1 : 0);
    const isStart = !route.file && !(isPageView(route.view) && files.length > 0);
    return html`<input type="file" multiple hidden aria-label="Choose files" @change=${this.#onPicked} />
      ${hasSidebar ? html`<spirv-sidebar .files=${files} .route=${route} .actions=${this.#actions}></spirv-sidebar>` : nothing}
      <main>
        ${isStart ? nothing : html`<h1 class="visually-hidden">${TITLE}</h1>`}
        ${this.#noticeBar()}${this.#inspector(route)}${cache(this.#otherContent(route))}${this.#tasks.render()}
        <div class="drop-hint" ?hidden=${!this.isDraggedOver}><p>Drop to open</p></div>
      </main>`;
  }

  protected override updated(): void {
    const { file } = this.#router.route;
    document.title = file ? `${baseName(file.path)} – ${TITLE}` : TITLE;
  }
}
