import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { CodeRow, CodeToken } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { copyButton, pressCopyButton } from "../../ui/copy-button.ts";
import { divergenceKey, divergenceSwitch } from "../../ui/divergence.ts";
import { plural } from "../../ui/format.ts";
import "../../ui/list.ts";
import type { ListRow, RowRange, VirtualList } from "../../ui/list.ts";
import { rowsInPages } from "../../ui/pages.ts";
import { define, Widget } from "../../ui/widget.ts";
import { functionList } from "./functions.ts";
import { columns, listRow } from "./rows.ts";
import "./search.ts";
import type { CodeSearch } from "./search.ts";

const NAME = "code";
/** What folding outdates. */
const LAYOUT = ["codeLength", "codeRows"] as const;

/** `<spirv-code>`: the decompiled module. The engine holds the text and the folds, and serves the rows. */
class Code extends Widget {
  static override properties = {
    context: { attribute: false },
    showsOptions: { state: true },
    showsFunctions: { state: true },
    query: { state: true },
    picked: { state: true },
  };

  declare context: ViewContext;
  /** Whether a narrow toolbar is opened out. */
  showsOptions = false;
  showsFunctions = false;
  query = "";
  /** The rows picked with Shift, for copying. */
  declare picked: RowRange | undefined;

  #scrollTo: { row: number; isTop: boolean } | undefined;
  /** What the person selects in the code itself is already in sight. */
  #isSelectingHere = false;
  /** A click on a token goes on to its row, which must then not select anything else. */
  #isTokenChosen = false;
  #isPointerHere = false;
  /** The rows as last drawn, by their number. */
  #drawn = new Map<number, CodeRow>();

  get #list(): VirtualList | null {
    return this.querySelector(".panes > spirv-list");
  }

  get #changes() {
    return this.context.module.change(LAYOUT);
  }

  async #show(change: () => Promise<number | undefined>, isTop = false): Promise<void> {
    const row = await this.context.actions.withProgress("Decompiling", change);
    if (row !== undefined) this.#scrollTo = { row, isTop };
    this.requestUpdate();
  }

  #reveal(instruction: number | null | undefined, isTop = false): void {
    if (typeof instruction === "number")
      void this.#show(() => this.#changes.revealInCode(instruction), isTop);
  }

  #toggleFold(row: number): void {
    this.picked = undefined;
    void this.#show(() => this.#changes.toggleCodeFold(row));
  }

  #foldAll(isFolded: boolean): void {
    this.picked = undefined;
    void this.#show(async () => {
      await this.#changes.foldAllCode(isFolded);
      await this.context.module.ask.codeLength();
      return 0;
    });
  }

  #choose({ id, instruction }: CodeToken): void {
    if (id === null && instruction === null) return;
    this.picked = undefined;
    this.#isSelectingHere = this.#isTokenChosen = true;
    setTimeout(() => {
      this.#isTokenChosen = false;
    });
    if (id !== null) this.context.actions.selectId(id);
    else if (instruction !== null) this.context.actions.selectInstruction(instruction);
  }

  #activate(row: number): void {
    const instruction = this.#drawn.get(row)?.instruction ?? null;
    if (this.#isTokenChosen || instruction === null) return;
    this.picked = undefined;
    this.#isSelectingHere = true;
    this.context.actions.selectInstruction(instruction);
  }

  #point(row: number | null): void {
    this.#isPointerHere = row !== null;
    this.context.actions.point(this.#drawn.get(row ?? -1)?.instructions ?? []);
  }

  #keepAnchor(topRow: number): void {
    const shown = [...this.#drawn].find(
      ([row, { instruction }]) => row >= topRow && instruction !== null,
    );
    if (shown) this.context.anchors.set(NAME, shown[1].instruction ?? 0);
  }

  #copyRows(): void {
    const row = this.#list?.activeRow ?? 0;
    this.picked ??= { start: row, end: row + 1 };
    pressCopyButton(this);
  }

  #textToCopy(): Promise<string> {
    const { ask } = this.context.module;
    return this.picked ? ask.codeText(this.picked.start, this.picked.end) : ask.decompile({});
  }

  #onKey(event: KeyboardEvent): void {
    const search = this.querySelector<CodeSearch>("spirv-code-search");
    const pick = (rows: RowRange | undefined) => () => {
      this.picked = rows;
    };
    const hasSelectedText = String(getSelection()) !== "" && !this.picked;
    const commands: Record<string, (() => void) | undefined> =
      event.ctrlKey || event.metaKey
        ? {
            a: pick({ start: 0, end: this.#list?.count ?? 0 }),
            c: hasSelectedText ? undefined : () => this.#copyRows(),
          }
        : {
            n: () => search?.step(true),
            N: () => search?.step(false),
            f: () => this.#toggleFold(this.#list?.activeRow ?? 0),
            "-": () => this.#foldAll(true),
            "+": () => this.#foldAll(false),
            Escape: this.picked && pick(undefined),
          };
    if (event.key.startsWith("Arrow") && !event.shiftKey) this.picked = undefined;
    const command = event.altKey ? undefined : commands[event.key];
    if (!command) return;
    event.preventDefault();
    command();
  }

  /** A double click goes to where a name is declared. */
  #onDoubleClick(event: MouseEvent): void {
    if ((event.target as Element).matches("[data-id]"))
      this.#reveal(this.context.selection.instruction);
  }

  #revealEntryFunction(): void {
    const { report, entryPoint } = this.context;
    const id = report.entryPoints[entryPoint ?? 0]?.function;
    this.#reveal(report.functions.find((found) => found.id === id)?.instruction);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("context")) return;
    const { selection, highlighted, entryPoint, anchors } = this.context;
    const old = changed.get("context");
    if (!old && anchors.has(NAME)) {
      this.#reveal(anchors.get(NAME), true);
      return;
    }
    // Of the things that changed, the last one here is the one to look at.
    if (entryPoint !== old?.entryPoint) this.#revealEntryFunction();
    if (highlighted !== old?.highlighted) this.#reveal(highlighted[0]?.start);
    if (selection !== old?.selection) {
      // A selection that was made here may arrive after a range that was picked later.
      if (!this.#isSelectingHere) {
        this.picked = undefined;
        this.#reveal(selection.instruction);
      }
      this.#isSelectingHere = false;
    }
  }

  protected override updated(): void {
    if (this.isWaiting || !this.#scrollTo) return;
    if (this.#scrollTo.isTop) this.#list?.putOnTop(this.#scrollTo.row);
    else this.#list?.reveal(this.#scrollTo.row);
    this.#scrollTo = undefined;
  }

  #rows(start: number, end: number): ListRow[] {
    const { context, picked, query } = this;
    const rows = rowsInPages(context.module.peek.codeRows, start, end);
    const pointed = context.pointed();
    if (rows.length === end - start)
      this.#drawn = new Map(rows.map((row, at) => [start + at, row]));
    return rows.map((row, at) =>
      listRow(context, row, {
        isPicked: picked !== undefined && picked.start <= start + at && start + at < picked.end,
        pointed: this.#isPointerHere ? [] : pointed,
        query,
        toggleFold: () => this.#toggleFold(start + at),
        choose: (token) => this.#choose(token),
      }),
    );
  }

  #functionsSwitch(): TemplateResult {
    const toggle = () => {
      this.showsFunctions = !this.showsFunctions;
    };
    return html`<button type="button" aria-pressed=${this.showsFunctions} @click=${toggle}>Functions</button>`;
  }

  #toolbar(): TemplateResult {
    const { picked, context } = this;
    const { module, report } = context;
    const disclose = () => {
      this.showsOptions = !this.showsOptions;
    };
    const label = picked ? `Copy ${plural(picked.end - picked.start, "line")}` : "Copy";
    return html`<div class="toolbar">
      <spirv-code-search
        .module=${module}
        .onQuery=${(query: string) => {
          this.query = query;
        }}
        .onMatch=${([part, line]: [number, number]) => this.#show(() => this.#changes.revealCodeLine(part, line))}
        .onLeave=${() => this.#list?.focus({ preventScroll: true })}
      ></spirv-code-search>
      ${copyButton(label, () => this.#textToCopy())}
      <button type="button" class="disclose" aria-expanded=${this.showsOptions} @click=${disclose}>Options</button>
      <div class="options cluster">
        ${report.functions.length > 1 ? this.#functionsSwitch() : nothing}
        ${divergenceSwitch()}
        <button type="button" @click=${() => this.#foldAll(true)}>Fold all</button>
        <button type="button" @click=${() => this.#foldAll(false)}>Unfold all</button>
      </div>
      ${divergenceKey()}
    </div>`;
  }

  override render(): TemplateResult {
    return html`${this.#toolbar()}
      <div class="panes fill">
        ${this.showsFunctions ? functionList(this.context) : nothing}
        <spirv-list
          class="fill"
          label="Code"
          hide-header
          .columns=${columns}
          .count=${this.context.module.peek.codeLength()}
          .rows=${(start: number, end: number) => this.#rows(start, end)}
          .activate=${(row: number) => this.#activate(row)}
          .point=${(row: number | null) => this.#point(row)}
          .scrolled=${(row: number) => this.#keepAnchor(row)}
          .selectRange=${(rows: RowRange) => {
            this.picked = rows;
          }}
          @keydown=${this.#onKey}
          @dblclick=${this.#onDoubleClick}
        ></spirv-list>
      </div>`;
  }
}

define("spirv-code", Code);
