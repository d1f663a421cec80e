import type { ReactiveControllerHost } from "lit";
import type { FunctionSummary, GraphKind } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { answered } from "../../engine/watched.ts";
import type { CanvasActions, Drawing } from "./canvas.ts";
import { cardsOf } from "./nodes.ts";

/** How many nodes are shown at first, and how many "Show more" adds. */
const NODE_STEPS: Record<GraphKind, number> = { control: 60, data: 24, calls: 60 };

interface Host extends ReactiveControllerHost {
  readonly context: ViewContext;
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
  /** Data flow is on show, and the selected instruction has none. */
  lacksFlow = false;

  readonly #host: Host;
  #request: Request | undefined;
  #lastSelected: number | undefined;
  #followedKind: GraphKind | undefined;
  #isSelectingHere = false;

  constructor(host: Host) {
    this.#host = host;
  }

  get selectedNode(): number | undefined {
    return this.#nodeOf(this.#host.context.selection.instruction, this.drawing?.kind);
  }

  functionHolding(index = -1): FunctionSummary | undefined {
    return this.#host.context.report.functions.find(
      ({ instruction, instructionCount }) =>
        instruction <= index && index < instruction + instructionCount,
    );
  }

  /** Call before each update, with the context of the one before. */
  follow(old: ViewContext): void {
    const { selection, entryPoint } = this.#host.context;
    const isNewKind = this.kind !== this.#followedKind;
    const isFromHere = this.#isSelectingHere;
    this.#followedKind = this.kind;
    if (selection !== old.selection) this.#isSelectingHere = false;
    if (entryPoint !== old.entryPoint) void this.#drawAround(() => this.#startNode());
    else if (isNewKind) void this.#drawAround(() => this.#firstFocus());
    else if (selection !== old.selection) void this.#drawAround(() => this.#newFocus(isFromHere));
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
    this.#lastSelected = instruction;
    this.#host.context.actions.selectInstruction(instruction);
  }

  async open(node: number): Promise<void> {
    const { actions, module } = this.#host.context;
    // The selection of a double click's first half may not have come back yet.
    const clicked = this.#lastSelected ?? node;
    this.#isSelectingHere = false;
    if (this.kind === "control") {
      actions.reveal((await module.ask.graphNode("control", clicked)) === node ? clicked : node);
      return;
    }
    if (this.kind === "calls") this.kind = "control";
    actions.selectInstruction(node);
  }

  expand(node: number): void {
    if (this.drawing?.graph.isFull) void this.#drawAround(() => node);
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
    return this.#host.context.module.peek.graphNode(kind, instruction);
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

  #firstFocus(): number | undefined {
    const earlier = this.functionHolding(this.#request?.focus)?.instruction;
    const selected = this.#host.context.selection.instruction;
    return this.#nodeOf(selected) ?? this.#nodeOf(earlier) ?? this.#startNode();
  }

  /** A drawing stays while it holds the selection, but data flow is that of one instruction. */
  #newFocus(isSelectedHere: boolean): number | undefined {
    const { drawing, kind } = this;
    if (this.#request?.kind !== kind) return this.#firstFocus();
    const { instruction: selected } = this.#host.context.selection;
    const node = this.#nodeOf(selected);
    this.lacksFlow = kind === "data" && selected !== null && node === undefined;
    const isCurrent = drawing?.kind === kind && drawing.focus === this.#request.focus;
    const isDrawn =
      isCurrent && drawing.graph.nodes.some(({ instruction }) => instruction === node);
    return !isDrawn || (kind === "data" && !isSelectedHere) ? node : undefined;
  }

  async #drawAround(findFocus: () => number | undefined): Promise<void> {
    const { kind } = this;
    this.lacksFlow = false;
    const focus = await answered(findFocus);
    if (focus === undefined) this.#host.requestUpdate();
    else if (kind === this.kind)
      await this.#draw(
        { kind, focus, nodeCount: NODE_STEPS[kind], expanded: [], unfolded: [] },
        false,
      );
  }

  #extend(change: (request: Request) => Partial<Request>): void {
    if (this.#request) void this.#draw({ ...this.#request, ...change(this.#request) }, true);
  }

  async #draw(request: Request, isExtension: boolean): Promise<void> {
    const { kind, focus, nodeCount, expanded, unfolded } = request;
    const { context } = this.#host;
    this.#request = request;
    const graph = await context.actions
      .withProgress("Drawing the graph", () =>
        context.module.ask.graph(kind, focus, nodeCount, Uint32Array.from(expanded)),
      )
      .catch((error: Error) => {
        // The graph before stays.
        if (error.name !== "AbortError") throw error;
      });
    if (!graph) return;
    const cards = await answered(() => cardsOf(context, kind, graph, unfolded));
    if (this.#request !== request) return;
    this.drawing = { kind, graph, focus, isExtension, cards };
    this.#host.requestUpdate();
  }
}
