import { html, nothing } from "lit";
import { type TableOptions, table } from "./table.ts";

/** Fewer rows are taken in at a glance. */
const FILTERED_ROWS = 16;

/** A table that has its filter only if it is long, or nothing if it has no rows. */
export function tableIfAny<Row>(options: TableOptions<Row>): unknown {
  const { rows, filterText } = options;
  if (rows.length === 0) return nothing;
  return table({ ...options, filterText: rows.length < FILTERED_ROWS ? undefined : filterText });
}

/** The same, as a section with the table's label for a heading. */
export function titledTable<Row>(options: TableOptions<Row>, level: 2 | 3 = 2): unknown {
  if (options.rows.length === 0) return nothing;
  const heading = level === 2 ? html`<h2>${options.label}</h2>` : html`<h3>${options.label}</h3>`;
  return html`<section>${heading}${tableIfAny(options)}</section>`;
}
