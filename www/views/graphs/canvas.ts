import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Graph, GraphKind } from "../../../pkg/spirv_inspector.js";
import type { Selection, ViewContext } from "../../element/view.ts";
import { engine } from "../../engine/index.ts";
import { shadeClasses, uniformityOf } from "../../ui/divergence.ts";
import { inlineStyle } from "../../ui/inline-style.ts";
import { isWithin } from "../../ui/ranges.ts";
import { define, Widget } from "../../ui/widget.ts";
import { drawnEdges } from "./edges.ts";
import type { Box, Point, Size } from "./geometry.ts";
import type { Layout } from "./layout.ts";
import { ARROWS, nodeAfterKey } from "./moves.ts";
import { type Card, cardContent } from "./nodes.ts";
import { Viewport } from "./viewport.ts";

export const ZOOM_STEP = 1.25;
const PAN_PIXELS = 80;
/** Where a new node waits for its layout. */
const OUT_OF_SIGHT = { x: -1e5, y: -1e5 };

export interface Drawing {
  readonly kind: GraphKind;
  readonly graph: Graph;
  readonly cards: readonly Card[];
  /** The node that it is drawn around. */
  readonly focus: number;
  /** Whether it adds to the drawing before it, so that the view should not jump. */
  readonly isExtension: boolean;
}

export interface CanvasActions {
  select(instruction: number): void;
  /** On a double click or Shift+Enter. */
  open(node: number): void;
  expand(node: number): void;
  toggleFold(node: number): void;
}

function instructionOf(part: Element): number {
  return Number(part.getAttribute("data-instruction"));
}

function topOf({ x, y, height }: Box): Point {
  return { x, y: y - height / 2 };
}

/** `<spirv-graph>`: a drawing that can be panned and zoomed. It is one tab stop. */
export class GraphCanvas extends Widget {
  static override properties = {
    label: {},
    drawing: { attribute: false },
    showsInstructions: { attribute: false },
    selection: { attribute: false },
    selectedNode: { attribute: false },
    active: { state: true },
    layout: { state: true },
  };

  declare label: string;
  declare drawing: Drawing;
  declare showsInstructions: boolean;
  declare selection: Selection;
  declare selectedNode: number | undefined;
  declare actions: CanvasActions;
  declare context: Pick<ViewContext, "module" | "actions" | "pointed">;
  /** The node that the keyboard is on. */
  active = 0;
  /** Nodes are drawn once without it, to be measured. */
  declare layout: Layout | undefined;

  readonly viewport = new Viewport(this);
  readonly #resizes = new ResizeObserver(() => this.#onResize());
  /** The layout that the next one should line up with. */
  #extended: Layout | undefined;
  #layingOut: Promise<Layout> | undefined;
  #hasClickSelected = false;

  constructor() {
    super();
    this.addEventListener("keydown", (event) => this.#onKey(event));
    this.addEventListener("click", (event) => this.#onClick(event));
    this.addEventListener("pointerover", ({ target }) => this.#point(target as Element));
    this.addEventListener("pointerleave", () => this.#point(this));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.role = "listbox";
    this.tabIndex = 0;
    this.#resizes.observe(this);
    this.viewport.restoreScroll();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  #has(node: number | undefined): node is number {
    return this.drawing.graph.nodes.some(({ instruction }) => instruction === node);
  }

  #revealActive(): void {
    const box = this.layout?.boxes.get(this.active);
    if (box) this.viewport.reveal(box);
  }

  #onResize(): void {
    if (!this.layout) this.requestUpdate();
    else if (this.active === this.selectedNode) this.#revealActive();
  }

  #point(target: Element): void {
    const part = target.closest("[data-instruction]");
    this.context.actions.point(part ? [instructionOf(part)] : []);
  }

  #onClick(event: MouseEvent): void {
    const target = event.target as Element;
    // The first click can open the detail pane, which moves the graph from under the second.
    if (event.detail === 2 && this.#hasClickSelected) {
      this.actions.open(this.active);
      return;
    }
    const card = target.closest<HTMLElement>(".node");
    this.#hasClickSelected = card !== null && !target.matches(".expand, .fold");
    if (!card) return;
    this.active = instructionOf(card);
    if (target.matches(".expand")) this.actions.expand(this.active);
    else if (target.matches(".fold")) this.actions.toggleFold(this.active);
    else this.actions.select(instructionOf(target.closest("[data-instruction]") ?? card));
  }

  #command({ key, shiftKey }: KeyboardEvent): (() => void) | undefined {
    const arrow = ARROWS[key];
    if (arrow && shiftKey) return () => this.scrollBy(arrow.x * PAN_PIXELS, arrow.y * PAN_PIXELS);
    const next = this.layout && nodeAfterKey(this.layout, this.active, key);
    const commands: Record<string, () => void> = {
      Enter: () => (shiftKey ? this.actions.open(this.active) : this.actions.select(this.active)),
      e: () => this.actions.expand(this.active),
      f: () => this.actions.toggleFold(this.active),
      "+": () => this.viewport.zoomBy(ZOOM_STEP),
      "=": () => this.viewport.zoomBy(ZOOM_STEP),
      "-": () => this.viewport.zoomBy(1 / ZOOM_STEP),
      "0": () => this.viewport.fit(),
    };
    if (next === undefined) return commands[key];
    return () => {
      this.active = next;
      this.#revealActive();
    };
  }

  #onKey(event: KeyboardEvent): void {
    const command =
      event.ctrlKey || event.metaKey || event.altKey ? undefined : this.#command(event);
    if (!command) return;
    event.preventDefault();
    command();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const isNew = changed.has("drawing") && !this.drawing.isExtension;
    if (isNew || !this.#has(this.active)) this.active = this.drawing.focus;
    if ((isNew || changed.has("selection")) && this.#has(this.selectedNode))
      this.active = this.selectedNode;
    if (changed.has("drawing") || changed.has("showsInstructions")) {
      this.#extended = isNew ? undefined : (this.layout ?? this.#extended);
      this.layout = this.#layingOut = undefined;
    }
  }

  #card(card: Card): TemplateResult {
    const { instruction, tags } = card.node;
    const { x, y } = (this.layout ?? this.#extended)?.boxes.get(instruction) ?? OUT_OF_SIGHT;
    const lineClasses = (line: number) =>
      `${shadeClasses(uniformityOf(this.context.module, line)[0])} ${isWithin(this.context.pointed(), line) ? "pointed" : ""}`;
    const classes = [
      this.drawing.kind === "control" &&
        shadeClasses(null, uniformityOf(this.context.module, instruction)[1]),
      ...tags.map(({ role }) => `is-${role}`),
      instruction === this.active && "active",
      instruction === this.drawing.focus && this.drawing.kind === "data" && "focus",
    ];
    return html`<div
      role="option"
      id="node-${instruction}"
      class="node ${classes.filter(Boolean).join(" ")}"
      aria-selected=${instruction === this.selectedNode}
      data-instruction=${instruction}
      ${inlineStyle({ left: `${x}px`, top: `${y}px` })}
    >${cardContent(card, this.selection, this.showsInstructions, lineClasses)}</div>`;
  }

  override render(): TemplateResult {
    this.ariaLabel = this.label;
    this.ariaBusy = String(!this.layout);
    this.setAttribute("aria-activedescendant", `node-${this.active}`);
    const layout = this.layout ?? this.#extended;
    return html`<div class="extent"><div class="sheet">
      ${layout ? drawnEdges(layout, this.selectedNode) : nothing}
      ${this.drawing.cards.map((card) => this.#card(card))}
    </div></div>`;
  }

  async #layOut(): Promise<void> {
    const sizes = new Map<number, Size>();
    for (const card of this.querySelectorAll<HTMLElement>(".node"))
      sizes.set(instructionOf(card), { width: card.offsetWidth, height: card.offsetHeight });
    const layingOut = engine.ask.layOut(sizes, this.drawing.graph.edges, {
      // Functions are small and have many callees, which fit better one under another.
      isSideways: this.drawing.kind === "calls",
      fontSize: Number.parseFloat(getComputedStyle(this).fontSize),
    });
    this.#layingOut = layingOut;
    const layout = await layingOut;
    if (layingOut !== this.#layingOut) return;
    const [before, after] = [this.#extended?.boxes.get(this.active), layout.boxes.get(this.active)];
    if (before && after) this.viewport.replace(layout, topOf(before), topOf(after));
    else if (after) this.viewport.open(layout, after);
    this.layout = layout;
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (this.isWaiting) return;
    // While it is hidden, nothing can be measured.
    if (!this.#layingOut && this.offsetWidth > 0) void this.#layOut();
    else if (changed.has("selection") && this.active === this.selectedNode) this.#revealActive();
  }
}

define("spirv-graph", GraphCanvas);
