import type { ReactiveControllerHost } from "lit";
import type { FunctionSummary, GraphKind } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import type { CanvasActions, Drawing } from "./canvas.ts";
import { cardsOf } from "./nodes.ts";

/** How many nodes are shown at first, and how many "Show more" adds. */
const NODE_STEPS: Record<GraphKind, number> = { control: 60, data: 24, calls: 60 };

interface Host extends ReactiveControllerHost {
  readonly context: ViewContext;
  readonly isConnected: boolean;
}

interface Request {
  readonly kind: GraphKind;
  readonly focus: number;
  readonly nodeCount: number;
  readonly expanded: readonly number[];
  /** The long blocks that show all their instructions. */
  readonly unfolded: readonly number[];
}

/** Decides which graph is drawn and how much of it, as the person selects and expands. */
export class Explorer implements CanvasActions {
  kind: GraphKind = "control";
  drawing: Drawing | undefined;

  readonly #host: Host;
  #request: Request | undefined;
  #isSelectingHere = false;

  constructor(host: Host) {
    this.#host = host;
  }

  get selectedNode(): number | undefined {
    return this.#nodeOf(this.#host.context.selection.instruction, this.drawing?.kind);
  }

  functionHolding(place = -1): FunctionSummary | undefined {
    return this.#host.context.report.functions.find(
      ({ instruction, instructionCount }) =>
        instruction <= place && place < instruction + instructionCount,
    );
  }

  /** Call before each update, with the context of the one before. */
  follow(old: ViewContext): void {
    const { selection, entryPoint } = this.#host.context;
    if (entryPoint !== old.entryPoint) {
      this.#drawAround(this.#startNode());
    } else if (this.#request?.kind !== this.kind) {
      const earlier = this.functionHolding(this.#request?.focus)?.instruction;
      this.#drawAround(
        this.#nodeOf(selection.instruction) ?? this.#nodeOf(earlier) ?? this.#startNode(),
      );
    } else if (selection !== old.selection) {
      this.#followSelection();
    }
    if (selection !== old.selection) this.#isSelectingHere = false;
  }

  show(kind: GraphKind): void {
    this.kind = kind;
    this.#host.requestUpdate();
  }

  showMore(): void {
    const nodeCount = (this.drawing?.graph.nodes.length ?? 0) + NODE_STEPS[this.kind];
    this.#extend(() => ({ nodeCount }));
  }

  select(instruction: number): void {
    this.#isSelectingHere = true;
    this.#host.context.actions.selectInstruction(instruction);
  }

  open(node: number): void {
    const { actions, selection } = this.#host.context;
    if (this.kind === "control") {
      actions.reveal(this.selectedNode === node ? (selection.instruction ?? node) : node);
      return;
    }
    if (this.kind === "calls") this.kind = "control";
    actions.selectInstruction(node);
  }

  expand(node: number): void {
    if (this.drawing?.graph.isFull) this.#drawAround(node);
    else this.#extend(({ expanded }) => ({ expanded: [...expanded, node] }));
  }

  toggleFold(node: number): void {
    this.#extend(({ unfolded }) => ({
      unfolded: unfolded.includes(node)
        ? unfolded.filter((other) => other !== node)
        : [...unfolded, node],
    }));
  }

  #nodeOf(instruction: number | null | undefined, kind = this.kind): number | undefined {
    if (typeof instruction !== "number") return undefined;
    return this.#host.context.module.graphNode(kind, instruction);
  }

  /** That of the chosen entry point, or else of any function that has a body. */
  #startNode(): number | undefined {
    const { report, entryPoint } = this.#host.context;
    const defined = report.functions.filter(({ blockCount }) => blockCount > 0);
    const entry = report.entryPoints[entryPoint ?? 0];
    return this.#nodeOf(
      (defined.find(({ id }) => id === entry?.function) ?? defined[0])?.instruction,
    );
  }

  /** A drawing stays while it holds the selection, but data flow is that of one instruction. */
  #followSelection(): void {
    const { drawing } = this;
    const node = this.#nodeOf(this.#host.context.selection.instruction);
    const isCurrent = drawing?.kind === this.kind && drawing.focus === this.#request?.focus;
    const isDrawn =
      isCurrent && drawing.graph.nodes.some(({ instruction }) => instruction === node);
    if (!isDrawn || (this.kind === "data" && !this.#isSelectingHere)) this.#drawAround(node);
  }

  #drawAround(focus: number | undefined): void {
    const { kind } = this;
    if (focus === undefined) return;
    this.#ask({ kind, focus, nodeCount: NODE_STEPS[kind], expanded: [], unfolded: [] }, false);
  }

  #extend(change: (request: Request) => Partial<Request>): void {
    if (this.#request) this.#ask({ ...this.#request, ...change(this.#request) }, true);
  }

  #ask(request: Request, isExtension: boolean): void {
    this.#request = request;
    void this.#host.context.actions.withProgress("Drawing the graph", () => {
      // Out of the document, its module may have been freed. It starts again if it comes back.
      if (!this.#host.isConnected) this.#request = undefined;
      if (this.#request === request) this.#draw(request, isExtension);
    });
  }

  #draw({ kind, focus, nodeCount, expanded, unfolded }: Request, isExtension: boolean): void {
    const { context } = this.#host;
    const graph = context.module.graph(kind, focus, nodeCount, Uint32Array.from(expanded));
    if (!graph) return;
    this.drawing = {
      kind,
      graph,
      focus,
      isExtension,
      cards: cardsOf(context, kind, graph, unfolded),
    };
    this.#host.requestUpdate();
  }
}
