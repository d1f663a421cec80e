import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type { SourceFile } from "../../../pkg/spirv_inspector.js";
import type { Findings } from "../../element/findings.ts";
import type { Actions, ViewContext } from "../../element/view.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { formatCount, plural } from "../../ui/format.ts";
import "../../ui/list.ts";
import type { ListRow } from "../../ui/list.ts";
import { remembered } from "../../ui/remembered.ts";
import { faultClass } from "../../ui/tokens.ts";
import { define, Widget } from "../../ui/widget.ts";
import { linePane } from "./line-pane.ts";
import { fileTitle, isSameRow, pickedFrames, type RowLocation } from "./locations.ts";
import { columns, rowCells } from "./rows.ts";

/** A menu of more would stall the page. The others are reached through their instructions. */
const MAX_LISTED_FILES = 5000;

/** An instruction's line is looked up for only so many of those that the pointer is over. */
const POINTED_RANGES = 16;

const findingsByLine = remembered(({ all }: Findings) =>
  Map.groupBy(all, ({ source }) => source && `${source.file ?? ""}:${source.line}`),
);

/** `<spirv-source>`: one source file at a time, and the instructions of one of its lines. */
class SourceBrowser extends Widget {
  static override properties = {
    context: { attribute: false },
    files: { attribute: false },
    file: { state: true },
    filter: { state: true },
    isCostliestFirst: { state: true },
    chosen: { state: true },
  };

  declare context: ViewContext;
  /** Those that have rows, by the number that the module knows them by. */
  declare files: ReadonlyMap<number, SourceFile>;
  file = 0;
  filter = "";
  isCostliestFirst = false;
  declare chosen: RowLocation | undefined;

  #shownRows: Uint32Array = new Uint32Array();
  #isSelectingHere = false;
  #hasHighlighted = false;
  #pointedRow: number | undefined;

  async #activate(row: number): Promise<void> {
    const { module, actions } = this.context;
    this.chosen = { file: this.file, row };
    const instructions = await module.ask.sourceInstructions(this.file, row);
    this.#isSelectingHere = this.#hasHighlighted = true;
    if (instructions[0] === undefined) actions.clearSelection();
    else actions.selectInstruction(instructions[0]);
    actions.highlight(instructions);
  }

  #goTo(location: RowLocation | undefined): void {
    if (location && (location.file !== this.file || !this.#shownRows.includes(location.row))) {
      this.file = location.file;
      this.filter = "";
    }
    if (location && isSameRow(location, this.chosen)) return;
    this.chosen = location;
    if (this.#hasHighlighted) this.context.actions.highlight([]);
    this.#hasHighlighted = false;
  }

  /** What is selected in this view keeps its line, unless it belongs to another one. */
  async #followSelection(): Promise<void> {
    const { module, selection } = this.context;
    const isFromHere = this.#isSelectingHere;
    this.#isSelectingHere = false;
    const { instruction } = selection;
    const frames = instruction === null ? [] : await module.ask.sourceFrames(instruction);
    if (selection !== this.context.selection) return;
    const fitsChosen = frames.length === 0 || frames.some((frame) => isSameRow(frame, this.chosen));
    if (!(isFromHere && fitsChosen)) this.#goTo(frames[0]);
  }

  #costliestFile(): number {
    return [...this.files].reduce((best, next) => (next[1].cost > best[1].cost ? next : best))[0];
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { selection } = this.context;
    if (!this.hasUpdated) this.file = this.#costliestFile();
    const picked = pickedFrames.get(selection);
    if (pickedFrames.delete(selection)) this.#goTo(picked);
    else if (changed.has("context") && selection !== changed.get("context")?.selection)
      void this.#followSelection();
  }

  async #point(row: number | undefined): Promise<void> {
    const { module, actions, shownViews } = this.context;
    this.#pointedRow = row;
    if (shownViews.length < 2) return;
    const instructions =
      row === undefined ? [] : await module.ask.sourceInstructions(this.file, row);
    if (row === this.#pointedRow) actions.point(instructions);
  }

  #rows(file: SourceFile, number: number, rows: Uint32Array): ListRow[] {
    const { module, findings, pointed } = this.context;
    const framesPointedAt = pointed()
      .slice(0, POINTED_RANGES)
      .flatMap(({ start }) => module.peek.sourceFrames(start) ?? []);
    return Array.from(rows, (row) => {
      const content = module.peek.sourceRow(number, row);
      const faults = findingsByLine(findings).get(`${file.name}:${content?.line}`) ?? [];
      const isHere = (location?: RowLocation) => isSameRow({ file: number, row }, location);
      return {
        cells: content ? rowCells(file, content, faults) : [],
        className: `${faultClass(faults)} ${framesPointedAt.some(isHere) ? "pointed" : ""}`,
        selected: isHere(this.chosen),
      };
    });
  }

  #fileMenu(file: SourceFile): TemplateResult {
    if (this.files.size === 1) return html`<code class="file-name">${fileTitle(file.name)}</code>`;
    const listed = [...this.files].filter(
      ([number], index) => index < MAX_LISTED_FILES || number === this.file,
    );
    const rest = this.files.size - listed.length;
    const pick = (event: Event) => {
      this.file = Number((event.target as HTMLSelectElement).value);
    };
    return html`<select aria-label="Source file" @change=${pick}>
      ${listed.map(([number, { name }]) => html`<option value=${number} .selected=${live(number === this.file)}>${fileTitle(name)}</option>`)}
      ${rest > 0 ? html`<option disabled>And ${formatCount(rest)} more</option>` : nothing}
    </select>`;
  }

  #toolbar(file: SourceFile): TemplateResult {
    const type = (event: Event) => {
      this.filter = (event.target as HTMLInputElement).value;
    };
    const reorder = () => {
      this.isCostliestFirst = !this.isCostliestFirst;
    };
    const part = this.filter ? `${formatCount(this.#shownRows.length)} of ` : "";
    return html`<div class="toolbar">
      ${this.#fileMenu(file)}
      <input type="search" aria-label="Filter lines" placeholder="Text or line number" spellcheck="false" .value=${this.filter} @input=${type} />
      <button type="button" aria-pressed=${this.isCostliestFirst} @click=${reorder}>Costliest first</button>
      <span class="muted" role="status">${part}${plural(file.rowCount, "line")}, ${plural(file.cost, "instruction")}</span>
    </div>`;
  }

  #lines(file: SourceFile): TemplateResult {
    const [number, shown] = [this.file, this.#shownRows];
    if (shown.length === 0) return emptyNote("Nothing matches the filter.");
    const position = this.chosen?.file === number ? shown.indexOf(this.chosen.row) : -1;
    return html`<spirv-list
      class="fill"
      label="Source lines"
      .columns=${columns}
      .count=${shown.length}
      .rows=${(start: number, end: number) => this.#rows(file, number, shown.subarray(start, end))}
      .current=${position < 0 ? null : position}
      .activate=${(row: number) => this.#activate(shown[row] ?? 0)}
      .point=${(row: number | null) => this.#point(shown[row ?? -1])}
    ></spirv-list>`;
  }

  #linePane(): unknown {
    // The listing beside it marks the same instructions.
    if (this.chosen?.file !== this.file || this.context.shownViews.includes("instructions"))
      return nothing;
    const here = (select: Actions["selectId"]) => (target: number) => {
      this.#isSelectingHere = true;
      select(target);
    };
    const { actions } = this.context;
    const own = {
      selectId: here(actions.selectId),
      selectInstruction: here(actions.selectInstruction),
    };
    return linePane({ ...this.context, actions: { ...actions, ...own } }, this.chosen);
  }

  override render(): unknown {
    const file = this.files.get(this.file);
    const { findSourceRows } = this.context.module.peek;
    const shown = findSourceRows(this.file, this.filter.trim(), this.isCostliestFirst);
    if (!file || !shown) return nothing;
    this.#shownRows = shown;
    // A list of its own for each file and order starts at the top.
    const lines = keyed(`${this.file} ${this.isCostliestFirst}`, this.#lines(file));
    return html`${this.#toolbar(file)}${fileNote(file)}<div class="panes fill">${lines}${this.#linePane()}</div>`;
  }
}

function fileNote({ hasText, isCutOff }: SourceFile): unknown {
  if (isCutOff)
    return html`<p class="note warning">This file is too long to be shown to its end.</p>`;
  if (hasText) return nothing;
  return html`<p class="note muted">The text of this file is not embedded. These are the lines that instructions refer to.</p>`;
}

define("spirv-source", SourceBrowser);
