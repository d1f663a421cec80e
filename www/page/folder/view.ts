import { css, html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { download } from "../../ui/download.ts";
import { formatBytes, formatCount, plural } from "../../ui/format.ts";
import { type Column, table } from "../../ui/table.ts";
import { define, Widget } from "../../ui/widget.ts";
import { currentDevice, onDeviceChange } from "../../views/requirements/device-store.ts";
import { folderOf } from "../files/incoming.ts";
import { isModule, isStray, type ListedFile, sizeOf, type Workspace } from "../files/workspace.ts";
import type { PageViewContext } from "../page-views.ts";
import { adoptStyles } from "../styles.ts";
import { moduleColumns } from "./columns.ts";
import { folderJson } from "./export.ts";
import { matching } from "./filter.ts";
import { type SharedNeed, sharedNeeds } from "./needs.ts";
import { verdictOn } from "./verdicts.ts";

/** The parts of the list that a button shows. One with no files has no button. */
const SUBSETS = {
  All: (file: ListedFile) => !isStray(file),
  "With problems": (file: ListedFile) =>
    isModule(file) ? Boolean(file.findings.summary?.firstProblems.length) : !isStray(file),
  Invalid: (file: ListedFile) => file.findings.summary?.validity === "invalid",
  "With hazards": (file: ListedFile) => Boolean(file.findings.summary?.hazardCount),
  "Will not run": (file: ListedFile) => verdictOn(file)?.verdict === "unsupported",
  "Not known to run": (file: ListedFile) => verdictOn(file)?.verdict === "unknown",
  Rebuilt: (file: ListedFile, workspace: Workspace) => Boolean(workspace.predecessorOf(file)),
  "Other files": isStray,
};
type Subset = keyof typeof SUBSETS;

const NEED_COLUMNS: Column<SharedNeed>[] = [
  {
    title: "Modules",
    className: "numeric",
    cell: ({ files }) => formatCount(files.length),
    sortKey: ({ files }) => files.length,
  },
  {
    title: "Kind",
    cell: ({ kind }) => html`<span class="muted">${kind}</span>`,
    sortKey: ({ kind }) => kind,
  },
  {
    title: "Need",
    cell: ({ name }) => html`<span title=${name}>${name}</span>`,
    sortKey: ({ name }) => name,
  },
];

function commonFolder(files: readonly ListedFile[]): string {
  let common = folderOf(files[0]?.path ?? "");
  for (const { path } of files) {
    while (!path.startsWith(common)) common = folderOf(common.slice(0, -1));
  }
  return common;
}

function isSameNeed(a: SharedNeed, b: SharedNeed | undefined): boolean {
  return a.kind === b?.kind && a.name === b.name;
}

/** `<spirv-folder>`: every open file in one table, and what they need between them. */
class FolderView extends Widget {
  static override properties = {
    context: { attribute: false },
    subset: { state: true },
    need: { state: true },
    query: { state: true },
  };

  declare context: PageViewContext;
  declare subset: Subset | undefined;
  /** If set, only the modules with this need are listed. */
  declare need: SharedNeed | undefined;
  declare query: string | undefined;

  #needs: readonly SharedNeed[] = [];
  #rows: readonly ListedFile[] = [];
  #device: object | undefined;

  #stopListening: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopListening = onDeviceChange(() => this.#catchUp());
    this.#catchUp();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopListening?.();
  }

  #catchUp(): void {
    this.requestUpdate();
    this.context.check(this.context.files);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { files } = this.context;
    const isNew =
      (changed.has("context") && changed.get("context")?.files !== files) ||
      this.#device !== currentDevice();
    this.#device = currentDevice();
    if (isNew) {
      this.#needs = sharedNeeds(files);
      this.need = this.#needs.find((need) => isSameNeed(need, this.need));
      if (this.subset && this.#inSubset(this.subset).length === 0) this.subset = undefined;
    }
    if (isNew || changed.has("subset") || changed.has("need") || changed.has("query"))
      this.#rows = matching(this.#inSubset(this.subset ?? "All"), this.query ?? "");
  }

  #inSubset(subset: Subset): readonly ListedFile[] {
    const { files, workspace } = this.context;
    return (this.need?.files ?? files).filter((file) => SUBSETS[subset](file, workspace));
  }

  #exportButtons(): TemplateResult {
    const button = (label: string, files: readonly ListedFile[]) =>
      html`<button type="button" @click=${() => download("modules.json", folderJson(files))}>${label}</button>`;
    const { files } = this.context;
    const isNarrowed = this.need || this.query?.trim() || (this.subset ?? "All") !== "All";
    if (!isNarrowed) return button("Export JSON", files);
    return html`${button(`Export JSON of the ${formatCount(this.#rows.length)} shown`, this.#rows)}${button("Export all", files)}`;
  }

  /** The view filters, not the table, since the export needs the same rows. */
  #filterBox(): TemplateResult {
    const filter = (event: InputEvent) => {
      this.query = (event.target as HTMLInputElement).value;
    };
    const total = formatCount(this.#inSubset(this.subset ?? "All").length);
    return html`<input type="search" aria-label="Filter modules" placeholder="Filter modules" spellcheck="false" @input=${filter} />
      <span class="muted" role="status">${this.query ? `${formatCount(this.#rows.length)} of ` : ""}${total}</span>`;
  }

  /** A module opens in the view that explains why it is listed. */
  #open(file: ListedFile): void {
    let view = "";
    if (this.subset === "Rebuilt") view = "compare";
    else if (file.findings.summary?.errorCount || this.subset === "With hazards") view = "problems";
    else if (verdictOn(file)?.missing.length) view = "requirements";
    this.context.show({ file, view });
  }

  #header(folder: string): TemplateResult {
    const { files } = this.context;
    const modules = files.filter(isModule);
    const bytes = modules.reduce((sum, file) => sum + sizeOf(file), 0);
    return html`<div class="toolbar view-header">
      <h2><bdi>${folder.slice(0, -1) || "All files"}</bdi></h2>
      <span class="muted">${plural(modules.length, "module")}, ${formatBytes(bytes)}</span>
      <span class="device">${this.#deviceNote(modules)}</span>
      ${this.#exportButtons()}
    </div>`;
  }

  #deviceNote(modules: readonly ListedFile[]): TemplateResult {
    const device = currentDevice();
    if (!device)
      return html`<span class="muted">Drop a device's JSON file to see which will not run on it.</span>`;
    const unchecked = modules.filter((file) => !verdictOn(file)).length;
    const resume = html`<button type="button" @click=${() => this.context.check(modules)}>Check ${formatCount(unchecked)} more</button>`;
    return html`Device: <strong>${device.name}</strong> ${unchecked > 0 && !this.context.isBusy ? resume : nothing}`;
  }

  #subsetButton(subset: Subset): unknown {
    const count = this.#inSubset(subset).length;
    const isPressed = subset === (this.subset ?? "All");
    const choose = () => {
      this.subset = subset;
    };
    if (count === 0 && !isPressed) return nothing;
    return html`<button type="button" aria-pressed=${isPressed} @click=${choose}>${subset} <span class="muted">${formatCount(count)}</span></button>`;
  }

  #needButton(): unknown {
    const clear = () => {
      this.need = undefined;
    };
    if (!this.need) return nothing;
    return html`<button type="button" class="need" aria-pressed="true" title="Show all modules again" @click=${clear}>Needs ${this.need.name} ×</button>`;
  }

  override render(): TemplateResult {
    const folder = commonFolder(this.context.files);
    const hasDevice = currentDevice() !== undefined;
    const modules = table({
      label: "Modules",
      rows: this.#rows,
      columns: moduleColumns(folder, hasDevice),
      activate: (file) => this.#open(file),
      toolbar: html`${(Object.keys(SUBSETS) as Subset[]).map((subset) => this.#subsetButton(subset))}${this.#needButton()}${this.#filterBox()}`,
      fill: true,
    });
    const needs = table({
      label: "Needs",
      rows: this.#needs,
      columns: NEED_COLUMNS,
      filterText: ({ kind, name }) => `${kind} ${name}`,
      isSelected: (need) => need === this.need,
      activate: (need) => {
        this.need = need === this.need ? undefined : need;
      },
      toolbar: html`<h3>Choose a need to list the modules that have it</h3>`,
      fill: true,
    });
    return html`${this.#header(folder)}<div class="modules fill">${modules}</div><div class="needs fill">${needs}</div>`;
  }
}

adoptStyles(css`
  spirv-folder {
    overflow: auto;

    h2 { overflow-wrap: anywhere; }
    .device { margin-left: auto; }
    .modules { flex: 2 1 0; min-height: 18em; }
    .needs { flex: 1 1 0; min-height: 12em; border-top: 3px double var(--border); }
    .need { max-width: min(30em, 100%); overflow: hidden; text-overflow: ellipsis; }
    tbody { cursor: pointer; }
    .modules table { width: 100%; min-width: 66em; table-layout: fixed; }
    .modules spirv-list :is(th, td):not(.path, .problems, .verdict) { padding-right: 0; }
    .modules spirv-list th.path { width: 25%; }
    .modules spirv-list th.problems { width: 16%; }
    .modules spirv-list th.verdict { width: 15%; }
    .modules spirv-list th.stage { width: 7em; }
    .modules spirv-list th.size { width: 6.6em; }
    .modules spirv-list th.version { width: 5.4em; }
    .modules spirv-list :is(th, td).size.numeric { padding-right: 0.6em; }
    .modules spirv-list th.generator:last-child { width: 9%; }
    @media (width < 90em) {
      .modules:has(.verdict) .generator { display: none; }
      .modules spirv-list th.problems { width: 19%; }
    }
  }
`);
define("spirv-folder", FolderView);
