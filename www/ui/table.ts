import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { isMissingAnswers } from "../engine/watched.ts";
import { emptyNote } from "./blocks.ts";
import { formatCount } from "./format.ts";
import "./list.ts";
import type { ListColumn, ListRow, VirtualList } from "./list.ts";
import { define, Widget } from "./widget.ts";

/** `undefined` is an answer of the engine that has not come yet. */
type SortKey = string | number | undefined;

export interface Column<Row> {
  readonly title: string;
  /** One line of content. */
  cell(row: Row): unknown;
  /** `numeric` aligns the cells right, and `optional` leaves the column out of a narrow viewer. */
  readonly className?: string;
  /** If given, a click on the title sorts by it. */
  sortKey?(row: Row): SortKey;
}

export interface TableOptions<Row> {
  /** What the rows are, in the plural: "Types". */
  readonly label: string;
  /** Pass the same array while the rows are the same: a new one is filtered and sorted again. */
  readonly rows: readonly Row[];
  readonly columns: readonly Column<NoInfer<Row>>[];
  /** If given, a filter box keeps the rows whose text holds every word typed. A few rows get none. */
  readonly filterText?: ((row: Row) => string) | undefined;
  /** Called on a click or Enter. */
  activate?(row: Row): void;
  /** The first selected row is brought into sight. */
  isSelected?(row: Row): boolean;
  /** Called when the pointer enters a row, and with `undefined` when it leaves the rows. */
  point?(row: Row | undefined): void;
  /** Whether the row is the counterpart of what the pointer is over. */
  isPointedAt?(row: Row): boolean;
  /** Takes the height left in the view, in place of a box of up to 16 rows. */
  readonly fill?: boolean;
  /** More controls, beside the filter box. */
  readonly toolbar?: TemplateResult;
}

interface Order {
  readonly column: number;
  readonly direction: "ascending" | "descending";
}

/** Fewer rows are taken in at a glance, and need no filter. */
const FILTERED_ROWS = 12;
const SORT_MARKS = { ascending: " ▲", descending: " ▼" };
const collator = new Intl.Collator("en", { numeric: true });

function compare(a: SortKey, b: SortKey): number {
  return typeof a === "number" && typeof b === "number"
    ? a - b
    : collator.compare(String(a), String(b));
}

class Table<Row> extends Widget {
  static override properties = {
    options: { attribute: false },
    query: { state: true },
    order: { state: true },
  };

  declare options: TableOptions<Row>;
  declare query: string | undefined;
  declare order: Order | undefined;

  #shown: readonly Row[] = [];
  #isArranged = false;
  /** Each row's text in lower case, made when the first word is typed. */
  #texts: readonly string[] | undefined;

  protected override willUpdate(changed: PropertyValues<this>): void {
    const hasNewRows = changed.has("options") && changed.get("options")?.rows !== this.options.rows;
    if (hasNewRows) this.#texts = undefined;
    if (hasNewRows || changed.has("query") || changed.has("order")) this.#isArranged = false;
  }

  #arrange(): void {
    const shown = this.#sorted(this.#filtered());
    this.#isArranged = !isMissingAnswers();
    if (this.#isArranged) this.#shown = shown;
  }

  get #filterText(): TableOptions<Row>["filterText"] {
    const { rows, fill, filterText } = this.options;
    return fill || this.query || rows.length >= FILTERED_ROWS ? filterText : undefined;
  }

  #filtered(): readonly Row[] {
    const { rows, filterText } = this.options;
    const words = this.query?.toLowerCase().match(/\S+/g);
    if (!words || !filterText) return rows;
    const texts = this.#texts ?? rows.map((row) => filterText(row).toLowerCase());
    if (!isMissingAnswers()) this.#texts = texts;
    return rows.filter((_, index) => words.every((word) => texts[index]?.includes(word)));
  }

  #sorted(rows: readonly Row[]): readonly Row[] {
    const sortKey = this.order && this.options.columns[this.order.column]?.sortKey;
    if (!sortKey) return rows;
    const sign = this.order?.direction === "descending" ? -1 : 1;
    // A key may cost a call to the engine, so each is made once.
    return rows
      .map((row) => ({ row, key: sortKey(row) }))
      .sort((a, b) => sign * compare(a.key, b.key))
      .map(({ row }) => row);
  }

  #listColumn({ title, className = "", sortKey }: Column<Row>, column: number): ListColumn {
    if (!sortKey) return { title, className };
    const sort = this.order?.column === column ? this.order.direction : undefined;
    const reorder = () => {
      this.order = { column, direction: sort === "ascending" ? "descending" : "ascending" };
    };
    const mark = html`<span aria-hidden="true">${sort && SORT_MARKS[sort]}</span>`;
    return {
      title: html`<button type="button" class="link" @click=${reorder}>${title}${mark}</button>`,
      className,
      sort,
    };
  }

  #listRow(row: Row): ListRow {
    const { columns, isSelected, isPointedAt } = this.options;
    return {
      cells: columns.map((column) => column.cell(row)),
      className: isPointedAt?.(row) ? "pointed" : "",
      selected: isSelected?.(row) ?? false,
    };
  }

  #onFilter(event: InputEvent): void {
    this.query = (event.target as HTMLInputElement).value;
  }

  #filterBox(): TemplateResult {
    const { label, rows } = this.options;
    const name = `Filter ${label.toLowerCase()}`;
    const part = this.query ? `${formatCount(this.#shown.length)} of ` : "";
    return html`<input type="search" aria-label=${name} placeholder=${name} spellcheck="false" .value=${this.query ?? ""} @input=${this.#onFilter} />
      <span class="muted" role="status">${part}${formatCount(rows.length)}</span>`;
  }

  /** The row that the person is on if it is selected, and else the first that is. */
  #selectedRow(): number | null {
    const { isSelected } = this.options;
    if (!isSelected) return null;
    const active = this.querySelector<VirtualList>("spirv-list")?.activeRow ?? 0;
    if (active < this.#shown.length && isSelected(this.#shown[active] as Row)) return active;
    const first = this.#shown.findIndex((row) => isSelected(row));
    return first < 0 ? null : first;
  }

  #list(): TemplateResult {
    const { label, columns, activate, point, fill } = this.options;
    const shown = this.#shown;
    if (shown.length === 0)
      return emptyNote(this.query ? "Nothing matches the filter." : `No ${label.toLowerCase()}.`);

    return html`<spirv-list
      class=${fill ? "fill" : nothing}
      .label=${label}
      .columns=${columns.map((column, index) => this.#listColumn(column, index))}
      .count=${shown.length}
      .rows=${(start: number, end: number) => shown.slice(start, end).map((row) => this.#listRow(row))}
      .current=${this.#selectedRow()}
      .activate=${(index: number) => activate?.(shown[index] as Row)}
      .point=${(index: number | null) => point?.(shown[index ?? -1])}
    ></spirv-list>`;
  }

  override render(): TemplateResult {
    if (!this.#isArranged) this.#arrange();
    const { toolbar } = this.options;
    const filterText = this.#filterText;
    const controls = html`<div class="toolbar">${toolbar}${filterText ? this.#filterBox() : nothing}</div>`;
    return html`${filterText || toolbar ? controls : nothing}${this.#list()}`;
  }
}

define("spirv-table", Table);

/** A table of any length that can be filtered and sorted. */
export function table<Row>(options: TableOptions<Row>): TemplateResult {
  return html`<spirv-table class=${options.fill ? "fill" : nothing} .options=${options}></spirv-table>`;
}
