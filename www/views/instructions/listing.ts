import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { FoldLevel, InstructionRange, ListingRow } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { copyButton, pressCopyButton } from "../../ui/copy-button.ts";
import { plural } from "../../ui/format.ts";
import "../../ui/list.ts";
import type { ListRow, RowRange, VirtualList } from "../../ui/list.ts";
import { rowsInPages } from "../../ui/pages.ts";
import { define, Widget } from "../../ui/widget.ts";
import { defaultOptions, foldMenu, type ListingOptions, optionControls } from "./options.ts";
import { outline } from "./outline.ts";
import { columns, listRow } from "./rows.ts";
import "./search.ts";
import type { SearchBox } from "./search.ts";

/** What folding, limiting and restyling the listing outdates. */
const LAYOUT = ["listingLength", "listingRows"] as const;
const MOVES = /^(Arrow(Up|Down)|Page(Up|Down)|Home|End)$/;

/** `<spirv-listing>`: the instructions. The engine holds the folds and the matches, and serves the rows. */
class Listing extends Widget {
  static override properties = {
    context: { attribute: false },
    options: { state: true },
    showsOptions: { state: true },
    picked: { state: true },
  };

  declare context: ViewContext;
  options: ListingOptions = defaultOptions;
  /** Whether a narrow toolbar is opened out. */
  showsOptions = false;
  /** The instructions picked with Shift, for copying. */
  declare picked: InstructionRange | undefined;

  #rowToReveal: number | undefined;
  #rowForTop: number | undefined;
  /** What the person selects in the listing itself is already in sight. */
  #isSelectingHere = false;

  get #list(): VirtualList | null {
    return this.querySelector(".panes > spirv-list");
  }

  async #rowAt(row: number): Promise<ListingRow | undefined> {
    return (await this.context.module.ask.listingRows(row, row + 1))[0];
  }

  async #revealRow(row: Promise<number | undefined>): Promise<void> {
    this.#rowToReveal = await row;
    this.requestUpdate();
  }

  #reveal(instruction: number | null | undefined): void {
    if (typeof instruction === "number")
      void this.#revealRow(this.context.module.change(LAYOUT).revealInstruction(instruction));
  }

  #toggleFold(row: number): void {
    void this.#revealRow(this.context.module.change(LAYOUT).toggleFold(row));
  }

  async #foldAll(level: FoldLevel): Promise<void> {
    const { module } = this.context;
    const here = this.#rowAt(this.#list?.activeRow ?? 0);
    await module.change(LAYOUT).foldAll(level);
    await this.#revealRow(module.ask.rowNear((await here)?.instruction ?? 0));
  }

  async #activate(index: number): Promise<void> {
    this.picked = undefined;
    const row = await this.#rowAt(index);
    if (row?.kind === "heading") this.#toggleFold(index);
    else if (row) this.#selectHere(() => this.context.actions.selectInstruction(row.instruction));
  }

  async #point(index: number | null): Promise<void> {
    const { actions, shownViews } = this.context;
    if (shownViews.length < 2) return;
    // Leaving asks too, so that it is not overtaken by the answer for the last row.
    const row = await this.#rowAt(index ?? 0);
    actions.point(index === null || !row || row.kind === "heading" ? [] : [row.instruction]);
  }

  #selectHere(select: () => void): void {
    this.#isSelectingHere = true;
    select();
  }

  async #pick({ start, end }: RowRange): Promise<void> {
    const [first, last] = await Promise.all([this.#rowAt(start), this.#rowAt(end - 1)]);
    if (first && last) this.picked = { start: first.instruction, end: last.end };
  }

  /** The picked range, or else the selected instruction. */
  get #selected(): InstructionRange | undefined {
    const { instruction } = this.context.selection;
    return (
      this.picked ??
      (instruction === null ? undefined : { start: instruction, end: instruction + 1 })
    );
  }

  /** The picked range as text. Without one, the active row is picked. */
  async #textToCopy(): Promise<string> {
    const row = this.#list?.activeRow ?? 0;
    // A range that was picked just now may still be on its way, and calls are answered in order.
    await this.#rowAt(row);
    if (!this.picked) await this.#pick({ start: row, end: row + 1 });
    const { start = 0, end = 0 } = this.picked ?? {};
    return this.context.module.ask.listingText(start, end);
  }

  #onKey(event: KeyboardEvent): void {
    const search = this.querySelector<SearchBox>("spirv-search");
    // A copied row counts as picked, until the keyboard moves on.
    if (event.key === "Escape" || (MOVES.test(event.key) && !event.shiftKey))
      this.picked = undefined;
    const isChord = event.ctrlKey || event.metaKey;
    const hasSelectedText = String(getSelection()) !== "" && !this.picked;
    const commands: Record<string, (() => void) | undefined> = isChord
      ? {
          a: () => this.#pick({ start: 0, end: this.#list?.count ?? 0 }),
          c: hasSelectedText ? undefined : () => pressCopyButton(this),
        }
      : {
          n: () => search?.step(true),
          N: () => search?.step(false),
          f: () => this.#toggleFold(this.#list?.activeRow ?? 0),
          "-": () => this.#foldAll("functions"),
          "+": () => this.#foldAll("nothing"),
        };
    const command = event.altKey ? undefined : commands[event.key];
    if (!command) return;
    event.preventDefault();
    command();
  }

  #onDoubleClick(event: MouseEvent): void {
    const { selection, actions } = this.context;
    const isOnId = (event.target as Element).matches(".marked");
    if (isOnId && selection.instruction !== null) actions.reveal(selection.instruction);
  }

  async #putOnTop(instruction: number | undefined): Promise<void> {
    if (instruction === undefined) return;
    this.#rowForTop = await this.context.module.change(LAYOUT).revealInstruction(instruction);
    this.requestUpdate();
  }

  /** The function of the chosen entry point, or else of the first. */
  get #entryFunction(): number | undefined {
    const { report, entryPoint } = this.context;
    const id = report.entryPoints[entryPoint ?? 0]?.function;
    return report.functions.find((found) => found.id === id)?.instruction;
  }

  async #rememberTop(index: number): Promise<void> {
    const row = await this.#rowAt(index);
    if (row) this.context.anchors.set("instructions", row.instruction);
  }

  /** Gives the engine the options that it does not have yet, and keeps the same code on top. */
  #applyOptions(applied: ListingOptions): void {
    const { ids, inlineConstants, rawWords, hideDebug, sourceLines } = this.options;
    const { module, anchors } = this.context;
    const change = module.change(LAYOUT);
    void change.setListingStyle(ids, inlineConstants, rawWords);
    const changes = [
      hideDebug !== applied.hideDebug && change.hideDebugInstructions(hideDebug),
      sourceLines !== applied.sourceLines && change.showSourceLines(sourceLines),
    ].filter(Boolean);
    const top = anchors.get("instructions");
    if (changes.length === 0 || top === undefined) return;
    void Promise.all(changes).then(async () => {
      this.#rowForTop = await module.ask.rowNear(top);
      this.requestUpdate();
    });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { module, range, selection, highlighted, entryPoint, anchors } = this.context;
    const old = changed.has("context") ? changed.get("context") : this.context;
    const isNewModule = module !== old?.module;
    if (isNewModule) this.#applyOptions(defaultOptions);
    else if (changed.has("options")) this.#applyOptions(changed.get("options") ?? defaultOptions);
    if (!changed.has("context")) return;

    // Of the things that changed, the last one here is the one to look at.
    if (isNewModule || range !== old?.range) void module.change(LAYOUT).limitListing(range);
    if (isNewModule)
      void this.#putOnTop(anchors.get("instructions") ?? (range ? undefined : this.#entryFunction));
    else if (entryPoint !== old?.entryPoint && entryPoint !== null)
      void this.#putOnTop(this.#entryFunction);
    if (highlighted !== old?.highlighted) this.#reveal(highlighted[0]?.start);
    if (selection === old?.selection) return;
    // A selection that was made here may arrive after a range that was picked later.
    if (!this.#isSelectingHere) {
      this.picked = undefined;
      this.#reveal(selection.instruction);
    }
    this.#isSelectingHere = false;
  }

  protected override updated(): void {
    if (this.isWaiting) return;
    if (this.#rowForTop !== undefined) this.#list?.putOnTop(this.#rowForTop);
    if (this.#rowToReveal !== undefined) this.#list?.reveal(this.#rowToReveal);
    this.#rowForTop = this.#rowToReveal = undefined;
  }

  #rows(start: number, end: number): ListRow[] {
    const { module, actions } = this.context;
    const selectId = (id: number) => {
      this.picked = undefined;
      this.#selectHere(() => actions.selectId(id));
    };
    const context = { ...this.context, actions: { ...actions, selectId } };
    const selected = this.#selected ?? { start: 0, end: 0 };
    return rowsInPages(module.peek.listingRows, start, end).map((row, position) =>
      listRow(context, row, {
        isSelected:
          row.kind !== "heading" &&
          row.kind !== "remark" &&
          selected.start <= row.instruction &&
          row.instruction < selected.end,
        toggleFold: () => this.#toggleFold(start + position),
      }),
    );
  }

  /** It is there while hidden too, for Ctrl+C to press. */
  #copyButton(): TemplateResult {
    const count = this.picked ? this.picked.end - this.picked.start : 0;
    const button = copyButton(`Copy ${plural(count, "instruction")}`, () => this.#textToCopy());
    return html`<span ?hidden=${!this.picked}>${button}</span>`;
  }

  #toolbar(): TemplateResult {
    const disclose = () => {
      this.showsOptions = !this.showsOptions;
    };
    const change = (options: ListingOptions) => {
      this.options = options;
    };
    return html`<div class="toolbar">
      <spirv-search
        .context=${this.context}
        .onMatch=${(match: number) => this.#reveal(match)}
        .onLeave=${() => this.#list?.focus({ preventScroll: true })}
      ></spirv-search>
      ${this.#copyButton()}
      <button type="button" class="disclose" aria-expanded=${this.showsOptions} @click=${disclose}>Options</button>
      <div class="options cluster">${optionControls(this.options, this.context.views.includes("source"), change)}${foldMenu((level) => this.#foldAll(level))}</div>
    </div>`;
  }

  override render(): TemplateResult {
    const { module, range } = this.context;
    const count = module.peek.listingLength();
    if (count === 0)
      return emptyNote(
        range ? `This module has nothing at "${range}".` : "This module has no instructions.",
      );
    return html`${this.#toolbar()}
      <div class="panes fill">
        ${this.options.outline ? outline(this.context) : nothing}
        <spirv-list
          class="fill"
          label="Instructions"
          .columns=${columns}
          .count=${count}
          .rows=${(start: number, end: number) => this.#rows(start, end)}
          .activate=${(row: number) => this.#activate(row)}
          .selectRange=${(rows: RowRange) => this.#pick(rows)}
          .point=${(row: number | null) => this.#point(row)}
          .scrolled=${(row: number) => this.#rememberTop(row)}
          @keydown=${this.#onKey}
          @dblclick=${this.#onDoubleClick}
        ></spirv-list>
      </div>`;
  }
}

define("spirv-listing", Listing);
