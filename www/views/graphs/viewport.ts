import { type Box, clamp, type Point, type Size } from "./geometry.ts";

const SCALES = { least: 0.02, legible: 0.3, readable: 0.8, most: 3 };
const REVEAL_MARGIN = 14;
/** A press that moves less is a click. */
const DRAG_PIXELS = 4;
/** How far the wheel turns to double the scale. A pinch comes as many small turns. */
const WHEEL_PER_DOUBLING = 140;
const MAX_WHEEL_STEP = 45;

/**
 * Pans and zooms a sheet. The browser does the scrolling, so scroll bars and touch work, and the
 * wheel passes on to a host page. The scroller holds `.extent`, which holds `.sheet`.
 */
export class Viewport {
  readonly #scroller: HTMLElement;
  #size: Size = { width: 0, height: 0 };
  #scale = 1;
  #lastScroll = { left: 0, top: 0 };
  #press: Point | undefined;

  constructor(scroller: HTMLElement) {
    this.#scroller = scroller;
    scroller.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    scroller.addEventListener("pointerdown", (event) => this.#onPress(event));
    scroller.addEventListener("pointermove", (event) => this.#onMove(event));
    scroller.addEventListener("scroll", () => {
      this.#lastScroll = { left: scroller.scrollLeft, top: scroller.scrollTop };
    });
  }

  /** A browser forgets the scroll position of an element that leaves the document. */
  restoreScroll(): void {
    this.#scroller.scrollTo(this.#lastScroll);
  }

  /** Fits a new sheet to the pane. One that could then not be read is shown in part, around `focus`. */
  open(size: Size, focus: Point): void {
    this.#size = size;
    const fitting = Math.min(this.#fittingScale, 1);
    this.#setScale(fitting >= SCALES.legible ? fitting : SCALES.readable);
    this.#align(focus, this.#middle);
  }

  /** Changes to a new sheet, on which what was at `before` is at `after`. That does not move. */
  replace(size: Size, before: Point, after: Point): void {
    const onScreen = this.#toScreen(before);
    this.#size = size;
    this.#setScale(this.#scale);
    this.#align(after, onScreen);
  }

  fit(): void {
    this.#setScale(Math.min(this.#fittingScale, 1));
  }

  zoomBy(factor: number, around = this.#middle): void {
    const origin = this.#toScreen({ x: 0, y: 0 });
    const fixed = {
      x: (around.x - origin.x) / this.#scale,
      y: (around.y - origin.y) / this.#scale,
    };
    this.#setScale(this.#scale * factor);
    this.#align(fixed, around);
  }

  /** Centres a box that is out of sight, and moves one that is partly in sight as little as will do. */
  reveal(box: Box): void {
    const [at, middle] = [this.#toScreen(box), this.#middle];
    const settled = (now: number, length: number, half: number) => {
      const reach = (length * this.#scale) / 2 + REVEAL_MARGIN;
      if (Math.abs(now - half) > half + reach) return half;
      return reach > half ? now : clamp(now, reach, 2 * half - reach);
    };
    this.#align(box, {
      x: settled(at.x, box.width, middle.x),
      y: settled(at.y, box.height, middle.y),
    });
  }

  get #middle(): Point {
    return { x: this.#scroller.clientWidth / 2, y: this.#scroller.clientHeight / 2 };
  }

  get #fittingScale(): number {
    const { offsetWidth, offsetHeight } = this.#scroller;
    return Math.min((offsetWidth - 1) / this.#size.width, (offsetHeight - 1) / this.#size.height);
  }

  #part(name: "extent" | "sheet"): HTMLElement {
    return this.#scroller.querySelector(`.${name}`) as HTMLElement;
  }

  #setScale(scale: number): void {
    this.#scale = clamp(scale, Math.min(SCALES.least, this.#fittingScale), SCALES.most);
    const { style } = this.#part("extent");
    style.width = `${this.#size.width * this.#scale}px`;
    style.height = `${this.#size.height * this.#scale}px`;
    this.#part("sheet").style.scale = String(this.#scale);
  }

  #toScreen({ x, y }: Point): Point {
    const { offsetLeft, offsetTop } = this.#part("extent");
    const { scrollLeft, scrollTop } = this.#scroller;
    return {
      x: offsetLeft + x * this.#scale - scrollLeft,
      y: offsetTop + y * this.#scale - scrollTop,
    };
  }

  /** Scrolls until a point of the sheet is at a point of the screen, or as near as it gets. */
  #align(point: Point, onScreen: Point): void {
    const now = this.#toScreen(point);
    this.#scroller.scrollBy(now.x - onScreen.x, now.y - onScreen.y);
  }

  #onWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = this.#scroller.getBoundingClientRect();
    const turn = clamp(-event.deltaY, -MAX_WHEEL_STEP, MAX_WHEEL_STEP);
    this.zoomBy(2 ** (turn / WHEEL_PER_DOUBLING), {
      x: event.clientX - left,
      y: event.clientY - top,
    });
  }

  #onPress(event: PointerEvent): void {
    const { clientWidth, clientHeight } = this.#scroller;
    const isOnScrollBar =
      event.target === this.#scroller &&
      (event.offsetX >= clientWidth || event.offsetY >= clientHeight);
    const drags = event.pointerType === "mouse" && !isOnScrollBar;
    this.#press = drags ? { x: event.clientX, y: event.clientY } : undefined;
  }

  /** Capturing the pointer also keeps the end of a drag from being a click on a node. */
  #onMove(event: PointerEvent): void {
    if (event.buttons !== 1) this.#press = undefined;
    if (!this.#press) return;
    const [dx, dy] = [event.clientX - this.#press.x, event.clientY - this.#press.y];
    if (!this.#scroller.hasPointerCapture(event.pointerId) && Math.hypot(dx, dy) < DRAG_PIXELS)
      return;
    this.#scroller.setPointerCapture(event.pointerId);
    this.#scroller.scrollBy(-dx, -dy);
    this.#press = { x: event.clientX, y: event.clientY };
  }
}
