import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Comparison } from "../../../pkg/spirv_inspector.js";
import "../../ui/list.ts";
import type { VirtualList } from "../../ui/list.ts";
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

  declare comparison: Comparison;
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
  }

  /** `part` is an index into the diff's parts. */
  showPart(part: number): void {
    const heading = this.comparison.headingOf(part);
    if (heading !== undefined) this.#select(this.comparison.nextChange(heading, false));
    this.#list?.focus({ preventScroll: true });
  }

  get #list(): VirtualList | null {
    return this.querySelector("spirv-list");
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("comparison") || changed.has("isUnified") || changed.has("showsUnchanged")) {
      this.count = this.comparison.layOut({
        isUnified: this.isUnified,
        showsUnchanged: this.showsUnchanged,
      });
      this.selected = undefined;
    }
  }

  #select(row: number | undefined): void {
    if (row === undefined) return;
    this.selected = row;
    this.#list?.reveal(row);
    void this.updateComplete.then(() => this.scrollIntoView({ block: "nearest" }));
  }

  #step(backwards: boolean): void {
    this.#select(this.comparison.nextChange(this.#list?.activeRow ?? 0, backwards));
  }

  #activate(row: number): void {
    const [found] = this.comparison.rows(row, row + 1);
    if (found?.kind === "fold") this.count = this.comparison.unfold(row);
    this.selected = found && "before" in found ? row : undefined;
  }

  /** The selected row in full, as the list may cut it off. */
  #detail(): unknown {
    const [row] =
      this.selected === undefined ? [] : this.comparison.rows(this.selected, this.selected + 1);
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
      // The list may draw once more after the comparison has been freed.
      this.isConnected
        ? comparison
            .rows(start, end)
            .map((row, place) => listRow(row, isUnified, start + place === selected))
        : [];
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
