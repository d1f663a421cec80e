/** Far below what any browser can lay out, and low enough for its floats to hold whole pixels. */
const MAX_EXTENT = 4_000_000;

/**
 * The arithmetic of a list of equal rows, in pixels. An *offset* is a distance down the rows as if
 * all were laid out. It equals `scrollTop` until the list is too tall, and is scaled from then on.
 */
export class ScrollGeometry {
  readonly count: number;
  readonly rowHeight: number;
  /** The height in which rows can be seen. */
  readonly viewport: number;

  constructor(count: number, rowHeight: number, viewport: number) {
    this.count = count;
    this.rowHeight = rowHeight;
    this.viewport = viewport;
  }

  /** The height of the element that stands for all the rows. */
  get extent(): number {
    return Math.min(this.count * this.rowHeight, MAX_EXTENT);
  }

  get isScaled(): boolean {
    return this.extent === MAX_EXTENT;
  }

  get rowsPerPage(): number {
    return Math.max(1, Math.floor(this.viewport / this.rowHeight));
  }

  get #maxOffset(): number {
    return Math.max(0, this.count * this.rowHeight - this.viewport);
  }

  get #scale(): number {
    return this.isScaled ? this.#maxOffset / (this.extent - this.viewport) : 1;
  }

  clamp(offset: number): number {
    return Math.max(0, Math.min(offset, this.#maxOffset));
  }

  offsetAt(scrollTop: number): number {
    // Under zoom, a browser's last scroll position falls a fraction short of the end.
    const isAtEnd = scrollTop > 0 && scrollTop >= this.extent - this.viewport - 1;
    return isAtEnd ? this.#maxOffset : this.clamp(Math.round(scrollTop * this.#scale));
  }

  scrollTopAt(offset: number): number {
    return Math.round(offset / this.#scale);
  }

  /** The offset nearest to `offset` at which all of `row` is seen. */
  nearestShowing(row: number, offset: number): number {
    const top = row * this.rowHeight;
    return this.clamp(Math.min(top, Math.max(offset, top + this.rowHeight - this.viewport)));
  }

  centring(row: number): number {
    return this.clamp((row - Math.floor(this.rowsPerPage / 2)) * this.rowHeight);
  }
}
