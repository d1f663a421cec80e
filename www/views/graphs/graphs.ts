import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { GraphKind } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { formatCount, plural } from "../../ui/format.ts";
import { define, Widget } from "../../ui/widget.ts";
import { outline } from "../instructions/outline.ts";
import "./canvas.ts";
import { type CanvasActions, type Drawing, type GraphCanvas, ZOOM_STEP } from "./canvas.ts";
import { legend } from "./edges.ts";
import { cardsOf } from "./nodes.ts";

/** `step` is how many nodes are shown at first, and how many "Show more" adds. */
const KINDS = {
  control: {
    title: "Control flow",
    unit: "block",
    step: 60,
    opening: "shows a block in the listing",
  },
  data: { title: "Data flow", unit: "instruction", step: 24, opening: "follows an instruction" },
  calls: { title: "Call graph", unit: "function", step: 60, opening: "opens a function" },
} as const satisfies Record<GraphKind, object>;

interface Request {
  readonly kind: GraphKind;
  readonly focus: number;
  readonly nodeCount: number;
  readonly expanded: readonly number[];
}

/** `<spirv-graphs>`: chooses which graph is drawn, and how much of it. */
class Graphs extends Widget {
  static override properties = {
    context: { attribute: false },
    kind: { state: true },
    drawing: { state: true },
    showsInstructions: { state: true },
    showsFunctions: { state: true },
  };

  declare context: ViewContext;
  kind: GraphKind = "control";
  declare drawing: Drawing | undefined;
  showsInstructions = true;
  showsFunctions = false;

  #request: Request | undefined;
  #isSelectingHere = false;

  readonly #canvasActions: CanvasActions = {
    select: (instruction) => {
      this.#isSelectingHere = true;
      this.context.actions.selectInstruction(instruction);
    },
    open: (node) => {
      const { actions, selection } = this.context;
      if (this.kind === "control")
        return actions.reveal(
          this.#nodeOf(selection.instruction) === node ? (selection.instruction ?? node) : node,
        );
      if (this.kind === "calls") this.kind = "control";
      return actions.selectInstruction(node);
    },
    expand: (node) => {
      if (this.drawing?.graph.isFull) this.#drawAround(node);
      else this.#extend(({ expanded }) => ({ expanded: [...expanded, node] }));
    },
  };

  get #canvas(): GraphCanvas | null {
    return this.querySelector("spirv-graph");
  }

  #nodeOf(instruction: number | null | undefined, kind = this.kind): number | undefined {
    return typeof instruction === "number"
      ? this.context.module.graphNode(kind, instruction)
      : undefined;
  }

  /** The first instruction of the chosen entry point, or else of any function that has a body. */
  #start(): number | undefined {
    const { report, entryPoint } = this.context;
    const defined = report.functions.filter(({ blockCount }) => blockCount > 0);
    const entry = report.entryPoints[entryPoint ?? 0];
    return (defined.find(({ id }) => id === entry?.function) ?? defined[0])?.instruction;
  }

  #drawAround(focus: number | undefined): void {
    const { kind } = this;
    if (focus !== undefined)
      void this.#draw({ kind, focus, nodeCount: KINDS[kind].step, expanded: [] }, false);
  }

  #extend(change: (request: Request) => Partial<Request>): void {
    if (this.#request) void this.#draw({ ...this.#request, ...change(this.#request) }, true);
  }

  #draw(request: Request, isExtension: boolean): Promise<void> {
    const { kind, focus, nodeCount, expanded } = request;
    this.#request = request;
    return this.context.actions.withProgress("Drawing the graph", async () => {
      if (this.#request !== request) return;
      // Out of the document, its module may have been freed. It starts again if it comes back.
      if (!this.isConnected) this.#request = undefined;
      const { module } = this.context;
      const graph =
        this.#request && module.graph(kind, focus, nodeCount, Uint32Array.from(expanded));
      if (!graph) return;
      this.drawing = { kind, graph, focus, isExtension, cards: cardsOf(module, kind, graph) };
      await this.updateComplete;
      await this.#canvas?.updateComplete;
    });
  }

  /** A drawing stays while it holds the selection, but data flow is that of one instruction. */
  #followSelection(): void {
    const node = this.#nodeOf(this.context.selection.instruction);
    const isDrawn = this.drawing?.graph.nodes.some(({ instruction }) => instruction === node);
    const isAwaited =
      this.drawing?.focus !== this.#request?.focus || this.drawing?.kind !== this.kind;
    const stays = this.kind !== "data" || this.#isSelectingHere;
    if (!isDrawn || isAwaited || !stays) this.#drawAround(node);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { selection, entryPoint } = this.context;
    const old = changed.get("context") ?? this.context;
    if (entryPoint !== old.entryPoint) {
      this.#drawAround(this.#nodeOf(this.#start()));
    } else if (this.#request?.kind !== this.kind) {
      const earlier = this.#functionHolding(this.#request?.focus)?.instruction;
      this.#drawAround(
        this.#nodeOf(selection.instruction) ?? this.#nodeOf(earlier) ?? this.#nodeOf(this.#start()),
      );
    } else if (selection !== old.selection) {
      this.#followSelection();
    }
    if (selection !== old.selection) this.#isSelectingHere = false;
  }

  #functionHolding(place = -1) {
    return this.context.report.functions.find(
      ({ instruction, instructionCount }) =>
        instruction <= place && place < instruction + instructionCount,
    );
  }

  /** `Control flow of %main`. */
  #title({ kind, focus, graph }: Drawing): string {
    if (kind === "calls") return KINDS.calls.title;
    const subject =
      kind === "data"
        ? graph.nodes.find(({ instruction }) => instruction === focus)
        : this.#functionHolding(focus);
    const id = subject?.id ?? null;
    return `${KINDS[kind].title} of ${id === null ? `#${focus}` : `%${this.context.module.idName(id)}`}`;
  }

  #toolbar(): TemplateResult {
    const kindButton = (kind: GraphKind) => {
      const show = () => {
        this.kind = kind;
      };
      return html`<button type="button" aria-pressed=${kind === this.kind} @click=${show}>${KINDS[kind].title}</button>`;
    };
    const toggle = (option: "showsInstructions" | "showsFunctions", title: string) => {
      const flip = () => {
        this[option] = !this[option];
      };
      return html`<button type="button" aria-pressed=${this[option]} @click=${flip}>${title}</button>`;
    };
    const zoom = (name: string, sign: string, factor: number) =>
      html`<button type="button" aria-label=${name} title=${name} @click=${() => this.#canvas?.viewport.zoomBy(factor)}>${sign}</button>`;
    return html`<div class="toolbar">
      <div class="joined" role="group" aria-label="Graph">${(Object.keys(KINDS) as GraphKind[]).map(kindButton)}</div>
      ${toggle("showsFunctions", "Functions")}
      ${this.kind === "control" ? toggle("showsInstructions", "Instructions") : nothing}
      <div class="joined" role="group" aria-label="Zoom">
        ${zoom("Zoom out", "−", 1 / ZOOM_STEP)}${zoom("Zoom in", "+", ZOOM_STEP)}
        <button type="button" @click=${() => this.#canvas?.viewport.fit()}>Fit</button>
      </div>
    </div>`;
  }

  #footer(drawing: Drawing): TemplateResult {
    const { nodes, edges, nodeCount, isFull } = drawing.graph;
    const { unit, step, opening } = KINDS[drawing.kind];
    const isPart = nodeCount !== null && nodes.length < nodeCount;
    const hasMore =
      isPart || (nodeCount === null && nodes.some(({ hiddenEdges }) => hiddenEdges > 0));
    const count = isPart
      ? `${formatCount(nodes.length)} of ${plural(nodeCount, unit)}`
      : plural(nodes.length, unit);
    const showMore = () => this.#extend(() => ({ nodeCount: nodes.length + step }));
    const hint =
      hasMore && isFull
        ? "No more fit: a + moves the graph to its node."
        : `Double-click ${opening}. Ctrl+wheel zooms.`;
    return html`<div class="toolbar footer">
      <span role="status"><strong>${this.#title(drawing)}:</strong> ${count}</span>
      <button type="button" ?hidden=${!hasMore} ?disabled=${isFull} @click=${showMore}>Show more</button>
      <span class="legend cluster muted">${legend(edges)}<span class="when-wide">${hint}</span></span>
    </div>`;
  }

  #functions(): TemplateResult {
    const { actions } = this.context;
    const selection = { id: null, instruction: this.#canvasNode() ?? this.drawing?.focus ?? null };
    return outline({
      ...this.context,
      selection,
      actions: { ...actions, reveal: actions.selectInstruction },
    });
  }

  #canvasNode(): number | undefined {
    return this.drawing && this.#nodeOf(this.context.selection.instruction, this.drawing.kind);
  }

  #graph(drawing: Drawing): TemplateResult {
    return html`<spirv-graph
      .label=${this.#title(drawing)}
      .drawing=${drawing}
      .showsInstructions=${this.showsInstructions}
      .selection=${this.context.selection}
      .selectedNode=${this.#canvasNode()}
      .actions=${this.#canvasActions}
    ></spirv-graph>`;
  }

  override render(): TemplateResult {
    const { drawing } = this;
    return html`${this.#toolbar()}
      <div class="panes fill">${this.showsFunctions ? this.#functions() : nothing}${drawing && this.#graph(drawing)}</div>
      ${drawing && this.#footer(drawing)}`;
  }
}

define("spirv-graphs", Graphs);
