import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { GraphKind } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { divergenceKey, divergenceSwitch } from "../../ui/divergence.ts";
import { formatCount, plural } from "../../ui/format.ts";
import { define, Widget } from "../../ui/widget.ts";
import { outline } from "../instructions/outline.ts";
import { type Drawing, type GraphCanvas, ZOOM_STEP } from "./canvas.ts";
import { legend } from "./edges.ts";
import { Explorer } from "./explorer.ts";

/** In a narrower view, the list of functions starts closed. */
const ROOMY_PIXELS = 900;

const KINDS = {
  control: { title: "Control flow", unit: "block", opening: "goes to the listing" },
  data: { title: "Data flow", unit: "instruction", opening: "follows an instruction" },
  calls: { title: "Call graph", unit: "function", opening: "opens a function" },
} as const satisfies Record<GraphKind, object>;

/** `<spirv-graphs>`: a graph with the controls around it. */
class Graphs extends Widget {
  static override properties = {
    context: { attribute: false },
    showsInstructions: { state: true },
    showsFunctions: { state: true },
  };

  declare context: ViewContext;
  showsInstructions = true;
  showsFunctions = false;

  readonly #explorer = new Explorer(this);

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!this.hasUpdated)
      this.showsFunctions =
        this.context.report.functions.length > 1 && this.offsetWidth > ROOMY_PIXELS;
    this.#explorer.follow(changed.get("context") ?? this.context);
  }

  /** `Control flow of %main`. */
  #title({ kind, focus, graph }: Drawing): string {
    if (kind === "calls") return KINDS.calls.title;
    const subject =
      kind === "data"
        ? graph.nodes.find(({ instruction }) => instruction === focus)
        : this.#explorer.functionHolding(focus);
    const id = subject?.id ?? null;
    return `${KINDS[kind].title} of ${id === null ? `#${focus}` : `%${this.context.module.peek.idName(id)}`}`;
  }

  #toolbar(): TemplateResult {
    const explorer = this.#explorer;
    const viewport = () => this.querySelector<GraphCanvas>("spirv-graph")?.viewport;
    const kindButton = (kind: GraphKind) =>
      html`<button type="button" aria-pressed=${kind === explorer.kind} @click=${() => explorer.show(kind)}>${KINDS[kind].title}</button>`;
    const toggle = (option: "showsInstructions" | "showsFunctions", title: string) => {
      const flip = () => {
        this[option] = !this[option];
      };
      return html`<button type="button" aria-pressed=${this[option]} @click=${flip}>${title}</button>`;
    };
    const zoom = (name: string, sign: string, factor: number) =>
      html`<button type="button" aria-label=${name} title=${name} @click=${() => viewport()?.zoomBy(factor)}>${sign}</button>`;
    return html`<div class="toolbar">
      <div class="joined" role="group" aria-label="Graph">${(Object.keys(KINDS) as GraphKind[]).map(kindButton)}</div>
      ${toggle("showsFunctions", "Functions")}
      ${explorer.kind === "control" ? toggle("showsInstructions", "Instructions") : nothing}
      ${explorer.kind === "calls" ? nothing : divergenceSwitch()}
      <div class="joined zoom" role="group" aria-label="Zoom">
        ${zoom("Zoom out", "−", 1 / ZOOM_STEP)}${zoom("Zoom in", "+", ZOOM_STEP)}
        <button type="button" @click=${() => viewport()?.fit()}>Fit</button>
      </div>
    </div>`;
  }

  #footer(drawing: Drawing): TemplateResult {
    const { nodes, edges, nodeCount, isFull } = drawing.graph;
    const { unit, opening } = KINDS[drawing.kind];
    const isPart = nodeCount !== null && nodes.length < nodeCount;
    const hasMore = nodes.some(({ hiddenEdges }) => hiddenEdges > 0);
    const count = isPart
      ? `${formatCount(nodes.length)} of ${plural(nodeCount, unit)}`
      : plural(nodes.length, unit);
    return html`<div class="toolbar footer">
      <span role="status">
        <strong>${this.#title(drawing)}:</strong>
        ${count}${hasMore && isFull ? ". No more fit, so a + moves the graph to its node." : ""}
      </span>
      <button type="button" ?hidden=${!hasMore} aria-disabled=${isFull} @click=${() => this.#explorer.showMore()}>Show more</button>
      <span class="legend cluster muted">
        ${legend(edges)}${drawing.kind === "calls" ? nothing : divergenceKey()}<span class="when-wide">A double click ${opening}. Ctrl+wheel zooms.</span>
      </span>
    </div>`;
  }

  /** The listing's outline, but it marks the function that is drawn and stays in this view. */
  #functions(): TemplateResult {
    const { actions } = this.context;
    const { selectedNode, drawing } = this.#explorer;
    return outline({
      ...this.context,
      selection: { id: null, instruction: selectedNode ?? drawing?.focus ?? null },
      actions: { ...actions, reveal: actions.selectInstruction },
    });
  }

  #graph(drawing: Drawing): TemplateResult {
    return html`<spirv-graph
      .label=${this.#title(drawing)}
      .context=${this.context}
      .drawing=${drawing}
      .showsInstructions=${this.showsInstructions}
      .selection=${this.context.selection}
      .selectedNode=${this.#explorer.selectedNode}
      .actions=${this.#explorer}
    ></spirv-graph>`;
  }

  override render(): TemplateResult {
    const { drawing, lacksFlow } = this.#explorer;
    if (lacksFlow)
      return html`${this.#toolbar()}${emptyNote("The selected instruction has no data flow. Select a value, or an instruction in a function.")}`;
    return html`${this.#toolbar()}
      <div class="panes fill">${this.showsFunctions ? this.#functions() : nothing}${drawing && this.#graph(drawing)}</div>
      ${drawing && this.#footer(drawing)}`;
  }
}

define("spirv-graphs", Graphs);
