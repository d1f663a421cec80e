import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type { SourceFile } from "../../../pkg/spirv_inspector.js";
import type { Actions, ViewContext } from "../../element/view.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { formatCount, plural } from "../../ui/format.ts";
import "../../ui/list.ts";
import type { ListRow } from "../../ui/list.ts";
import { define, Widget } from "../../ui/widget.ts";
import { type ChosenLine, linePane } from "./line-pane.ts";
import { fileTitle, isSameRow, pickedFrames, type RowPlace } from "./places.ts";
import { columns, rowCells } from "./rows.ts";

/** A menu of more would stall the page. The others are reached through their instructions. */
const MAX_LISTED_FILES = 5000;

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
  declare chosen: ChosenLine | undefined;

  #shownRows: Uint32Array = new Uint32Array();
  #isSelectingHere = false;
  #hasHighlighted = false;

  #choose({ file, row }: RowPlace): readonly number[] {
    const instructions = Array.from(this.context.module.sourceInstructions(file, row));
    this.chosen = { file, row, instructions };
    return instructions;
  }

  #activate(position: number): void {
    const { actions } = this.context;
    const instructions = this.#choose({ file: this.file, row: this.#shownRows[position] ?? 0 });
    this.#isSelectingHere = this.#hasHighlighted = true;
    actions.highlight(instructions);
    if (instructions[0] === undefined) actions.clearSelection();
    else actions.selectInstruction(instructions[0]);
  }

  #goTo(place: RowPlace | undefined): void {
    if (place && (place.file !== this.file || !this.#shownRows.includes(place.row))) {
      this.file = place.file;
      this.filter = "";
    }
    if (place && isSameRow(place, this.chosen)) return;
    if (place) this.#choose(place);
    else this.chosen = undefined;
    if (this.#hasHighlighted) this.context.actions.highlight([]);
    this.#hasHighlighted = false;
  }

  /** What is selected in this view keeps its line, unless it belongs to another one. */
  #followSelection(): void {
    const { module, selection } = this.context;
    const frames = selection.instruction === null ? [] : module.sourceFrames(selection.instruction);
    const fitsChosen = frames.length === 0 || frames.some((frame) => isSameRow(frame, this.chosen));
    if (!(this.#isSelectingHere && fitsChosen)) this.#goTo(frames[0]);
    this.#isSelectingHere = false;
  }

  #costliestFile(): number {
    return [...this.files].reduce((best, next) => (next[1].cost > best[1].cost ? next : best))[0];
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { module, selection } = this.context;
    if (changed.has("files")) this.file = this.#costliestFile();
    if (changed.has("context") && selection !== changed.get("context")?.selection)
      this.#followSelection();
    const picked = pickedFrames.get(selection);
    if (pickedFrames.delete(selection)) this.#goTo(picked);
    if (changed.has("file") || changed.has("filter") || changed.has("isCostliestFirst"))
      this.#shownRows = module.findSourceRows(this.file, this.filter.trim(), this.isCostliestFirst);
  }

  #rows(file: SourceFile, start: number, end: number): ListRow[] {
    return Array.from(this.#shownRows.subarray(start, end), (row) => ({
      cells: rowCells(file, this.context.module.sourceRow(this.file, row)),
      selected: isSameRow({ file: this.file, row }, this.chosen),
    }));
  }

  #fileMenu(file: SourceFile): TemplateResult {
    if (this.files.size === 1) return html`<code class="file-name">${fileTitle(file.name)}</code>`;
    const listed = [...this.files].filter(
      ([number], place) => place < MAX_LISTED_FILES || number === this.file,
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
    if (this.#shownRows.length === 0) return emptyNote("Nothing matches the filter.");
    const position =
      this.chosen?.file === this.file ? this.#shownRows.indexOf(this.chosen.row) : -1;
    return html`<spirv-list
      class="fill"
      label="Source lines"
      .columns=${columns}
      .count=${this.#shownRows.length}
      .rows=${(start: number, end: number) => this.#rows(file, start, end)}
      .current=${position < 0 ? null : position}
      .activate=${(row: number) => this.#activate(row)}
    ></spirv-list>`;
  }

  #linePane(): unknown {
    if (this.chosen?.file !== this.file || this.chosen.instructions.length === 0) return nothing;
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
    if (!file) return nothing;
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
