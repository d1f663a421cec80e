import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Comparison } from "../../../pkg/spirv_inspector.js";
import type { Remote } from "../../engine/index.ts";
import "../../ui/list.ts";
import type { VirtualList } from "../../ui/list.ts";
import { rowsInPages } from "../../ui/pages.ts";
import { define, Widget } from "../../ui/widget.ts";
import { columns, instructionText, listRow } from "./rows.ts";
import { revealLink, SIDES } from "./sides.ts";

const TOO_NARROW_FOR_TWO = "(width < 64em)";

/** `<spirv-compare-instructions>`: the instructions of two modules. It asks for the rows in sight. */
export class CompareInstructions extends Widget {
  static override properties = {
    comparison: { attribute: false },
    names: { attribute: false },
    isUnified: { state: true },
    showsUnchanged: { state: true },
    count: { state: true },
    selected: { state: true },
  };

  declare comparison: Remote<Comparison>;
  /** Of the two files. */
  declare names: readonly string[];
  declare isUnified: boolean;
  declare showsUnchanged: boolean;
  declare count: number;
  declare selected: number | undefined;

  constructor() {
    super();
    this.isUnified = matchMedia(TOO_NARROW_FOR_TWO).matches;
    this.showsUnchanged = false;
    this.count = 0;
  }

  /** `part` is an index into the diff's parts. */
  async showPart(part: number): Promise<void> {
    const { ask } = this.comparison;
    this.#list?.focus({ preventScroll: true });
    const heading = await ask.headingOf(part);
    if (heading !== undefined) this.#select(await ask.nextChange(heading, false));
  }

  get #list(): VirtualList | null {
    return this.querySelector("spirv-list");
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("comparison") || changed.has("isUnified") || changed.has("showsUnchanged"))
      void this.#layOut();
  }

  async #layOut(): Promise<void> {
    const { isUnified, showsUnchanged } = this;
    this.selected = undefined;
    this.count = await this.comparison.change().layOut({ isUnified, showsUnchanged });
  }

  #select(row: number | undefined): void {
    if (row === undefined) return;
    this.selected = row;
    this.#list?.reveal(row);
    void this.updateComplete.then(() => this.scrollIntoView({ block: "nearest" }));
  }

  async #step(backwards: boolean): Promise<void> {
    this.#select(await this.comparison.ask.nextChange(this.#list?.activeRow ?? 0, backwards));
  }

  async #activate(row: number): Promise<void> {
    const [found] = await this.comparison.ask.rows(row, row + 1);
    this.selected = found && "before" in found ? row : undefined;
    if (found?.kind === "fold") this.count = await this.comparison.change().unfold(row);
  }

  /** The selected row in full, as the list may cut it off. */
  #detail(): unknown {
    if (this.selected === undefined) return nothing;
    const row = this.comparison.peek.rows(this.selected, this.selected + 1)?.[0];
    if (!row || !("before" in row)) return nothing;
    const lines = SIDES.map((side) => {
      const cell = row[side];
      return (
        cell &&
        html`<dt>${side === "before" ? "Before" : "After"} ${revealLink(side, cell.instruction)}</dt><dd class=${side}>${instructionText(cell)}</dd>`
      );
    });
    return html`<dl class="facts">${lines}</dl>`;
  }

  #option(label: string, key: "isUnified" | "showsUnchanged"): TemplateResult {
    const toggle = () => {
      this[key] = !this[key];
    };
    return html`<label><input type="checkbox" .checked=${this[key]} @change=${toggle} />${label}</label>`;
  }

  override render(): TemplateResult {
    const { comparison, isUnified, selected } = this;
    const rows = (start: number, end: number) =>
      rowsInPages(comparison.peek.rows, start, end).map((row, index) =>
        listRow(row, isUnified, start + index === selected),
      );
    return html`<div class="toolbar">
        <h3>Instructions</h3>
        ${this.#option("One column", "isUnified")} ${this.#option("Show unchanged", "showsUnchanged")}
        <span class="cluster">
          <button type="button" @click=${() => this.#step(true)}>Previous change</button>
          <button type="button" @click=${() => this.#step(false)}>Next change</button>
        </span>
      </div>
      <spirv-list
        class="fill ${isUnified ? "unified" : "split"}"
        label="Instructions before and after"
        .columns=${columns(this.names, isUnified)}
        .count=${this.count}
        .rows=${rows}
        .activate=${(row: number) => this.#activate(row)}
      ></spirv-list>
      ${this.#detail()}`;
  }
}

define("spirv-compare-instructions", CompareInstructions);
