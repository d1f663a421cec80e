import { css, html, type PropertyValues, type TemplateResult } from "lit";
import { type TableOptions, table } from "./table.ts";
import { define, Widget } from "./widget.ts";

/** This many items are all drawn in full. */
const FEW = 6;

/** The table is low, so that the item chosen in it is in sight too. */
export const fewOrOneStyles = css`
  spirv-one-of-many > :first-child spirv-list { max-height: 15em; }
`;

export interface FewOrOneOptions<Item>
  extends Pick<TableOptions<Item>, "label" | "rows" | "columns" | "filterText"> {
  /** The item in full. */
  draw(item: Item): unknown;
  /** An item that is chosen for the person whenever this changes. */
  readonly preferred?: Item | undefined;
}

class OneOfMany<Item> extends Widget {
  static override properties = { options: { attribute: false }, position: { state: true } };

  declare options: FewOrOneOptions<Item>;
  /** A position outlasts the new rows that specialization makes. */
  declare position: number | undefined;

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { rows, preferred } = this.options;
    if (preferred && changed.has("options") && changed.get("options")?.preferred !== preferred)
      this.position = rows.indexOf(preferred);
  }

  override render(): TemplateResult {
    const { rows, draw } = this.options;
    const chosen = rows[this.position ?? 0] ?? (rows[0] as Item);
    const activate = (row: Item) => {
      this.position = rows.indexOf(row);
    };
    return html`<section>
        <h2>${this.options.label}</h2>
        ${table({ ...this.options, activate, isSelected: (row) => row === chosen })}
      </section>
      ${draw(chosen)}`;
  }
}

define("spirv-one-of-many", OneOfMany);

/** A few items in full. For many, a table of them and then the one that the person chooses in it. */
export function fewOrOne<Item>(options: FewOrOneOptions<Item>): unknown {
  if (options.rows.length <= FEW) return options.rows.map(options.draw);
  return html`<spirv-one-of-many class="stack" .options=${options}></spirv-one-of-many>`;
}
