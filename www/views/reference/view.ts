import { css, html, type TemplateResult } from "lit";
import type { ReferenceEntry } from "../../../pkg/spirv_inspector.js";
import type { View } from "../../element/view.ts";
import { engine } from "../../engine/index.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { plural } from "../../ui/format.ts";
import { type Column, table } from "../../ui/table.ts";
import { define, Widget } from "../../ui/widget.ts";
import { alternativeStyles } from "../requirements/needs.ts";
import { entryFacts, isExtension, versionRange } from "./entry.ts";

const styles = css`
  input[type="search"] { flex: 0 1 34em; min-width: 0; }
  .panes { display: flex; flex: 1 1 auto; flex-direction: column; min-height: 0; }
  .panes > spirv-table { flex: 1 1 14em; min-height: 8em; }
  .entry { flex: 0 1 auto; max-height: 24em; border-top: 1px solid var(--border); overflow: auto; }
  .entry h2 { overflow-wrap: anywhere; }
  ${alternativeStyles}
`;

const COLUMNS: Column<ReferenceEntry>[] = [
  { title: "Name", cell: ({ grammar }) => grammar.name, className: "code" },
  { title: "Kind", cell: ({ grammar }) => grammar.kind },
  {
    title: "Value",
    cell: (entry) => (isExtension(entry) ? "" : entry.grammar.value),
    className: "numeric",
  },
  {
    title: "SPIR-V",
    cell: (entry) => (entry.isExtended || isExtension(entry) ? "" : versionRange(entry)),
    className: "optional",
  },
  {
    title: "Capabilities",
    cell: ({ grammar }) => grammar.capabilities.join(", "),
    className: "optional",
  },
];

class ReferenceSearch extends Widget {
  static override properties = { query: { state: true }, chosen: { state: true } };

  query = "";
  declare chosen: ReferenceEntry | undefined;

  #search(query: string): void {
    this.query = query;
    this.chosen = undefined;
  }

  #panes(rows: readonly ReferenceEntry[], chosen: ReferenceEntry): TemplateResult {
    const activate = (row: ReferenceEntry) => {
      this.chosen = row;
    };
    const isSelected = (row: ReferenceEntry) => row === chosen;
    return html`<div class="panes">
      ${table({ label: "Entries", rows, columns: COLUMNS, activate, isSelected, fill: true })}
      <section class="entry padded" tabindex="0" aria-label="Chosen entry">
        <h2 class="code">${chosen.grammar.name}</h2>${entryFacts(chosen)}
      </section>
    </div>`;
  }

  override render(): TemplateResult {
    const found = engine.peek.searchReference(this.query) ?? [];
    const chosen = found.find((entry) => entry === this.chosen) ?? found[0];
    const onInput = (event: InputEvent) => this.#search((event.target as HTMLInputElement).value);
    return html`<div class="toolbar">
        <input type="search" aria-label="Search the grammar" spellcheck="false" @input=${onInput}
          placeholder="Name, number, extension or feature: OpLoad, 61, BuiltIn 15" />
        <span class="muted" role="status">${plural(found.length, "entry", "entries")}</span>
      </div>
      ${chosen ? this.#panes(found, chosen) : emptyNote("The grammar has nothing by that name or number.")}`;
  }
}

define("spirv-reference", ReferenceSearch);

export default {
  styles,
  render: () => html`<spirv-reference class="fill"></spirv-reference>`,
} satisfies View;
