import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { formatCount, plural } from "../ui/format.ts";
import "../ui/list.ts";
import type { ListRow } from "../ui/list.ts";
import { define, Widget } from "../ui/widget.ts";
import { isPageView, PAGE_VIEWS, type PageView, type Route } from "./address/router.ts";
import { baseName, folderOf } from "./files/incoming.ts";
import { canPickFollowed } from "./files/pickers.ts";
import { isStray, type ListedFile } from "./files/workspace.ts";
import icon from "./icon.svg";
import { stagesOf } from "./scan/findings.ts";
import { stageSuffix } from "./vocabulary.ts";

const FILTER_FROM_FILES = 12;
const COLUMNS = [
  { title: "Stage", className: "stage" },
  { title: "File" },
  { title: "Close", className: "close" },
];
const TITLES: Record<PageView, string> = {
  pipeline: "Pipeline",
  compare: "Compare",
  folder: "Folder",
};

export interface SidebarActions {
  chooseFiles(): void;
  chooseFolder(): void;
  chooseFollowed(): void;
  showStart(): void;
  showFile(file: ListedFile): void;
  showView(view: PageView): void;
  close(files: readonly ListedFile[]): void;
}

function stageMark({ findings }: ListedFile): TemplateResult {
  if (findings.error !== undefined)
    return html`<span class="error" title=${findings.error}>error</span>`;
  const stages = stagesOf(findings);
  const text = stages.length > 1 ? "multi" : stages.map(stageSuffix);
  const isInvalid = findings.summary?.validity === "invalid";
  const title = stages.join(", ") + (isInvalid ? ": invalid" : "");
  return html`<span class=${isInvalid ? "error" : "muted"} title=${title}>${text}</span>`;
}

/** `<spirv-sidebar>`: the open files, and the views of several. A narrow page folds the list away. */
class Sidebar extends Widget {
  static override properties = {
    files: { attribute: false },
    route: { attribute: false },
    actions: { attribute: false },
    storageStatus: { attribute: false },
    query: { state: true },
    isUnfolded: { type: Boolean, attribute: "unfolded", reflect: true },
  };

  declare files: readonly ListedFile[];
  declare route: Route;
  declare actions: SidebarActions;
  /** Says what a reload keeps. */
  declare storageStatus: string | undefined;
  declare query: string | undefined;
  declare isUnfolded: boolean | undefined;

  #listed: readonly ListedFile[] = [];
  #shown: readonly ListedFile[] = [];

  /** It appears with the first file, which is sent to the engine before anything is laid out. */
  protected override async scheduleUpdate(): Promise<void> {
    if (!this.hasUpdated) await new Promise((resolve) => setTimeout(resolve));
    await super.scheduleUpdate();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("files") && !changed.has("query")) return;
    this.#listed = this.files.filter((file) => !isStray(file));
    if (this.#listed.length < FILTER_FROM_FILES) this.query = "";
    const words = this.query?.toLowerCase().match(/\S+/g) ?? [];
    this.#shown = this.#listed.filter(({ path }) =>
      words.every((word) => path.toLowerCase().includes(word)),
    );
  }

  get #current(): ListedFile | undefined {
    return isPageView(this.route.view) ? undefined : this.route.file;
  }

  #row(file: ListedFile): ListRow {
    const folder = baseName(folderOf(file.path).slice(0, -1));
    const close = () => this.actions.close([file]);
    return {
      selected: file === this.#current,
      cells: [
        stageMark(file),
        html`<span title=${file.path}><bdi>${baseName(file.path)}</bdi> <bdi class="muted">${folder}</bdi></span>`,
        html`<button type="button" class="dismiss" aria-label="Close ${file.path}" @click=${close}>×</button>`,
      ],
    };
  }

  #show(row: number): void {
    const file = this.#shown[row];
    if (file) this.actions.showFile(file);
    this.isUnfolded = false;
  }

  #viewButton(view: PageView): TemplateResult {
    const current = this.route.view === view ? "page" : nothing;
    return html`<button type="button" aria-current=${current} @click=${() => this.actions.showView(view)}>${TITLES[view]}</button>`;
  }

  #filterBox(): TemplateResult {
    const filter = (event: InputEvent) => {
      this.query = (event.target as HTMLInputElement).value;
    };
    return html`<input type="search" aria-label="Find a file" placeholder="Find a file" spellcheck="false" @input=${filter} />`;
  }

  #list(): TemplateResult {
    const shown = this.#shown;
    const current = this.#current ? shown.indexOf(this.#current) : -1;
    return html`<spirv-list
      class="fill"
      label="Open files"
      hide-header
      ?hidden=${shown.length === 0}
      .columns=${COLUMNS}
      .count=${shown.length}
      .rows=${(start: number, end: number) => shown.slice(start, end).map((file) => this.#row(file))}
      .current=${current < 0 ? null : current}
      .activate=${(row: number) => this.#show(row)}
    ></spirv-list>`;
  }

  override render(): TemplateResult {
    const { actions } = this;
    const total = this.#listed.length;
    const part = this.#shown.length < total ? `${formatCount(this.#shown.length)} of ` : "";
    const fold = () => {
      this.isUnfolded = !this.isUnfolded;
    };
    return html`<nav aria-label="Files">
      <div class="top">
        <button type="button" class="brand" title="Start screen and examples" @click=${actions.showStart}>
          <img src=${icon} alt="" /><span>SPIR-V Inspector</span>
        </button>
        <button type="button" class="fold" aria-expanded=${Boolean(this.isUnfolded)} @click=${fold}>Files</button>
        <div class="views">${PAGE_VIEWS.map((view) => this.#viewButton(view))}</div>
      </div>
      <div class="files fill">
        <div class="count">
          <span class="muted" role="status">${part}${plural(total, "file")}</span>
          <button type="button" class="link" @click=${() => actions.close(this.files)}>Close all</button>
        </div>
        ${total >= FILTER_FROM_FILES ? this.#filterBox() : nothing} ${this.#list()}
        <div class="add">
          <button type="button" @click=${actions.chooseFiles}>Add files</button>
          <button type="button" @click=${actions.chooseFolder}>Add a folder</button>
          <button type="button" ?hidden=${!canPickFollowed} title="Reloads the file whenever it changes" @click=${actions.chooseFollowed}>Follow a file</button>
        </div>
        <p class="storage muted" role="status">${this.storageStatus}</p>
      </div>
    </nav>`;
  }
}

define("spirv-sidebar", Sidebar);
