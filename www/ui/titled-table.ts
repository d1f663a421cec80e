import { html, nothing } from "lit";
import { type TableOptions, table } from "./table.ts";

/** A table, or nothing if it has no rows. */
export function tableIfAny<Row>(options: TableOptions<Row>): unknown {
  return options.rows.length === 0 ? nothing : table(options);
}

/** The same, as a section with the table's label for a heading. */
export function titledTable<Row>(options: TableOptions<Row>, level: 2 | 3 = 2): unknown {
  if (options.rows.length === 0) return nothing;
  const heading = level === 2 ? html`<h2>${options.label}</h2>` : html`<h3>${options.label}</h3>`;
  return html`<section>${heading}${table(options)}</section>`;
}
