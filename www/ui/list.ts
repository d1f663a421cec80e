import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { inlineStyle } from "./inline-style.ts";
import { ScrollGeometry } from "./scroll-geometry.ts";
import { define, Widget } from "./widget.ts";

export interface ListColumn {
  readonly title: string | TemplateResult;
  /** Given to the column's cells. `numeric` aligns them right. */
  readonly className?: string;
  readonly sort?: "ascending" | "descending" | undefined;
}

export interface ListRow {
  /** One for each column. A row is one line high. */
  readonly cells: readonly unknown[];
  readonly selected?: boolean;
  /** `highlighted`, `pointed`, `has-error` and `has-warning` mark the row. */
  readonly className?: string;
}

/** Rows `start` up to but not including `end`. */
export interface RowRange {
  readonly start: number;
  readonly end: number;
}

/** Up to this many rows are all drawn, so that the browser's own search and printing see them. */
const DRAW_ALL_UP_TO = 100;
const ROWS_BEYOND_VIEWPORT = 12;
const UNMEASURED = { rowHeight: 24, headerHeight: 0, height: 600 };
const CONTROLS = "button, a, input, select";

let listsMade = 0;

/**
 * `<spirv-list>`: a grid of any length that draws only the rows in sight. It is one tab stop: Up,
 * Down, Page Up, Page Down, Home and End move, Enter activates, Left and Right reach a row's links.
 */
export class VirtualList extends Widget {
  static override properties = {
    label: {},
    columns: { attribute: false },
    hideHeader: { type: Boolean, attribute: "hide-header" },
    count: { type: Number },
    rows: { attribute: false },
    current: { attribute: false },
  };

  declare label: string;
  declare columns: readonly ListColumn[];
  declare hideHeader: boolean;
  declare count: number;
  /** Gives rows `start` up to but not including `end`. Set a new function to draw them again. */
  declare rows: (start: number, end: number) => readonly ListRow[];
  /** A row that is brought into sight whenever this changes. */
  declare current: number | null | undefined;
  /** Called on a click or Enter. */
  activate?: ((row: number) => void) | undefined;
  /** If set, Shift with a click or a move selects the rows passed over. */
  selectRange?: ((rows: RowRange) => void) | undefined;
  /** Called when the pointer enters a row, and with `null` when it leaves the rows. */
  point?: ((row: number | null) => void) | undefined;
  /** Called with the first row in sight, when that changes. */
  scrolled?: ((row: number) => void) | undefined;

  readonly #activeId = `active-row-${listsMade++}`;
  readonly #resizes = new ResizeObserver(() => this.#measure());
  #size = UNMEASURED;
  #offset = 0;
  /** Where `#offset` was last tied to the scroll bar. */
  #scrollTop = 0;
  #active = 0;
  #anchor = 0;
  #toReveal: number | null = null;
  #toPutOnTop: number | null = null;
  #topRow = 0;
  #drawnCount = 0;

  constructor() {
    super();
    this.addEventListener("scroll", () => this.#followScrollBar());
    this.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.addEventListener("keydown", (event) => this.#onKey(event));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.role = "grid";
    this.tabIndex = 0;
    this.#resizes.observe(this);
    // A browser forgets the scroll position of an element that leaves the document.
    if (this.hasUpdated) this.#scrollTo(this.#offset);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  /** The row that the keyboard is on. */
  get activeRow(): number {
    return this.#active;
  }

  /** Puts the keyboard on `row` and centres it, unless it is in sight. Only this list scrolls. */
  reveal(row: number): void {
    if (row !== this.#active) this.scrollLeft = 0;
    this.#active = row;
    this.#anchor = row;
    this.#toReveal = row;
    this.requestUpdate();
  }

  /** Scrolls until `row` is the first in sight. */
  putOnTop(row: number): void {
    this.#active = this.#anchor = this.#toPutOnTop = row;
    this.requestUpdate();
  }

  get #geometry(): ScrollGeometry {
    const { rowHeight, headerHeight, height } = this.#size;
    return new ScrollGeometry(this.count, rowHeight, height - headerHeight);
  }

  #measure(): void {
    const rowHeight = this.querySelector<HTMLElement>("tbody tr")?.offsetHeight;
    if (!rowHeight) return;
    const headerHeight = this.querySelector("thead")?.offsetHeight ?? 0;
    const old = this.#size;
    if (
      rowHeight === old.rowHeight &&
      headerHeight === old.headerHeight &&
      this.clientHeight === old.height
    )
      return;
    // A pane that opens beside the list must not push the row that opened it out of sight.
    const isShrinking = old !== UNMEASURED && this.clientHeight < old.height;
    if (isShrinking && this.#isInSight(this.#active)) this.#toReveal ??= this.#active;
    this.#size = { rowHeight, headerHeight, height: this.clientHeight };
    this.requestUpdate();
  }

  #scrollTo(offset: number): void {
    this.#offset = this.#geometry.clamp(offset);
    this.scrollTop = this.#geometry.scrollTopAt(this.#offset);
    this.#scrollTop = this.scrollTop;
    this.requestUpdate();
  }

  #followScrollBar(): void {
    if (this.scrollTop === this.#scrollTop) return;
    this.#scrollTop = this.scrollTop;
    this.#offset = this.#geometry.offsetAt(this.scrollTop);
    if (this.count > DRAW_ALL_UP_TO) this.requestUpdate();
    else this.#reportTopRow();
  }

  /** On a scaled scroll bar, one notch of the wheel would skip rows unseen. */
  #onWheel(event: WheelEvent): void {
    const isVertical =
      Math.abs(event.deltaY) > Math.abs(event.deltaX) && !event.shiftKey && !event.ctrlKey;
    const offset = this.#geometry.clamp(this.#offset + event.deltaY);
    if (!this.#geometry.isScaled || !isVertical || offset === this.#offset) return;
    event.preventDefault();
    this.#scrollTo(offset);
  }

  #onKey(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (event.altKey || event.metaKey || target.matches("input, select")) return;
    const row = this.#rowAfterKey(event.key);
    if (row !== undefined) {
      this.#moveTo(Math.max(0, Math.min(row, this.count - 1)), event.shiftKey);
      this.#scrollTo(this.#geometry.nearestShowing(this.#active, this.#offset));
    } else if (event.key === "ArrowRight" || event.key === "ArrowLeft") {
      if (!this.#focusControl(target, event.key === "ArrowRight" ? 1 : -1)) return;
    } else if (event.key === "Enter" && target === this && this.count > 0) {
      this.activate?.(this.#active);
    } else {
      return;
    }
    event.preventDefault();
  }

  #rowAfterKey(key: string): number | undefined {
    const page = this.#geometry.rowsPerPage;
    const rows: Record<string, number> = {
      ArrowUp: this.#active - 1,
      ArrowDown: this.#active + 1,
      PageUp: this.#active - page,
      PageDown: this.#active + page,
      Home: 0,
      End: this.count - 1,
    };
    return rows[key];
  }

  /** Steps through the active row's controls. False if there is none that way. */
  #focusControl(from: Element, step: number): boolean {
    const controls = this.querySelectorAll<HTMLElement>(`tr.active :is(${CONTROLS})`);
    // A narrow viewer hides some columns.
    const stops = [this, ...[...controls].filter((control) => control.checkVisibility())];
    const next = stops[stops.indexOf(from as HTMLElement) + step];
    next?.focus({ preventScroll: true });
    if (next) this.#scrollSidewaysTo(next);
    return next !== undefined;
  }

  /** `scrollIntoView` would move the host page too. */
  #scrollSidewaysTo(target: Element): void {
    const { left, right } = target.getBoundingClientRect();
    const start = this.getBoundingClientRect().left;
    const hiddenAfter = Math.max(0, right - start - this.clientWidth);
    this.scrollLeft = target === this ? 0 : this.scrollLeft + Math.min(left - start, hiddenAfter);
  }

  #moveTo(row: number, extend: boolean): void {
    this.#active = row;
    if (extend && this.selectRange) {
      this.selectRange({
        start: Math.min(this.#anchor, row),
        end: Math.max(this.#anchor, row) + 1,
      });
    } else {
      this.#anchor = row;
    }
    this.focus({ preventScroll: true });
    this.requestUpdate();
  }

  #onClick(event: MouseEvent, row: number): void {
    const target = event.target as Element;
    if (target.closest("input, select, label")) return;
    this.#moveTo(row, event.shiftKey);
    if (!target.closest(CONTROLS) && !event.shiftKey) this.activate?.(row);
  }

  /** Shift with a click would select the text in between as well as the rows. */
  #onMouseDown(event: MouseEvent): void {
    if (event.shiftKey && this.selectRange) event.preventDefault();
  }

  #drawnRows(): RowRange {
    if (this.count <= DRAW_ALL_UP_TO) return { start: 0, end: this.count };
    const first = Math.floor(this.#offset / this.#size.rowHeight);
    return {
      start: Math.max(0, first - ROWS_BEYOND_VIEWPORT),
      end: Math.min(this.count, first + this.#geometry.rowsPerPage + ROWS_BEYOND_VIEWPORT),
    };
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("current") && typeof this.current === "number") this.reveal(this.current);
    this.#active = Math.max(0, Math.min(this.#active, this.count - 1));
    this.#offset = this.#geometry.clamp(this.#offset);
  }

  override render(): TemplateResult {
    const { start, end } = this.#drawnRows();
    const { rowHeight, headerHeight } = this.#size;
    const skipped = this.#geometry.isScaled ? this.#offset - this.#scrollTop : 0;
    const headerRows = this.hideHeader ? 0 : 1;
    this.ariaLabel = this.label;
    this.ariaRowCount = String(this.count + headerRows);
    this.ariaMultiSelectable = String(this.selectRange !== undefined);
    return html`<div class="extent" ${inlineStyle({ height: `${this.#geometry.extent + headerHeight}px` })}>
      <table role="none" ${inlineStyle({ top: `${start * rowHeight - skipped}px` })}>
        ${this.hideHeader ? nothing : this.#header()}
        <tbody role="rowgroup" @mousedown=${this.#onMouseDown} @pointerleave=${() => this.point?.(null)}>
          ${repeat(
            this.rows(start, end),
            (_, position) => start + position,
            (row, position) => this.#row(row, start + position, headerRows),
          )}
        </tbody>
      </table>
    </div>`;
  }

  #header(): TemplateResult {
    const heading = ({ title, className, sort }: ListColumn) =>
      html`<th role="columnheader" class=${className ?? nothing} aria-sort=${sort ?? nothing}>${title}</th>`;
    return html`<thead role="rowgroup"><tr role="row" aria-rowindex="1">${this.columns.map(heading)}</tr></thead>`;
  }

  #row(
    { cells, selected, className = "" }: ListRow,
    row: number,
    headerRows: number,
  ): TemplateResult {
    const isActive = row === this.#active;
    const cell = (content: unknown, column: number) =>
      html`<td role="gridcell" class=${this.columns[column]?.className ?? nothing}>${content}</td>`;
    return html`<tr
      role="row"
      id=${isActive ? this.#activeId : nothing}
      class=${isActive ? `${className} active` : className}
      aria-rowindex=${row + headerRows + 1}
      aria-selected=${selected ?? nothing}
      @click=${(event: MouseEvent) => this.#onClick(event, row)}
      @pointerenter=${() => this.point?.(row)}
    >${cells.map(cell)}</tr>`;
  }

  /** After a jump, the old rows stand in until the new ones come, so that the list is never blank. */
  #keepOldRowsInSight(): void {
    const table = this.querySelector("table");
    if (!table) return;
    const lowest = this.scrollTop + this.clientHeight - table.offsetHeight;
    table.style.top = `${Math.min(this.scrollTop, Math.max(table.offsetTop, lowest))}px`;
  }

  protected override updated(): void {
    if (this.isWaiting) {
      this.#keepOldRowsInSight();
      return;
    }
    for (const control of this.querySelectorAll<HTMLElement>("td :is(button, a)"))
      control.tabIndex = -1;
    if (this.querySelector("tr.active")) this.setAttribute("aria-activedescendant", this.#activeId);
    else this.removeAttribute("aria-activedescendant");
    if (this.count > DRAW_ALL_UP_TO) this.#keepColumnWidths();
    this.#measure();
    // With new sizes, another update follows, and that one scrolls.
    if (this.isUpdatePending) return;
    if (this.#toReveal !== null) this.#centreIfOutOfSight(this.#toReveal);
    else if (this.#toPutOnTop !== null) this.#scrollTo(this.#toPutOnTop * this.#size.rowHeight);
    else if (this.count !== this.#drawnCount) this.#scrollTo(this.#offset);
    this.#drawnCount = this.count;
    this.#toReveal = this.#toPutOnTop = null;
    this.#reportTopRow();
  }

  #reportTopRow(): void {
    const row = Math.round(this.#offset / this.#size.rowHeight);
    if (row !== this.#topRow) this.scrolled?.(row);
    this.#topRow = row;
  }

  #isInSight(row: number): boolean {
    return this.#geometry.nearestShowing(row, this.#offset) === this.#offset;
  }

  #centreIfOutOfSight(row: number): void {
    this.#scrollTo(this.#isInSight(row) ? this.#offset : this.#geometry.centring(row));
  }

  /** Columns only ever widen, so that they do not shake as rows come and go. */
  #keepColumnWidths(): void {
    const headings = [...this.querySelectorAll("th")].slice(0, -1);
    const widths = headings.map((heading) => heading.getBoundingClientRect().width);
    for (const [column, heading] of headings.entries())
      heading.style.minWidth = `${widths[column]}px`;
  }
}

define("spirv-list", VirtualList);
