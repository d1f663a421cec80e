import { css, html, type TemplateResult } from "lit";
import { inlineStyle } from "./inline-style.ts";
import "./list.ts";

/** A run of cells in one row. */
export interface Strip {
  readonly cells: number;
  readonly label: string;
  /** Strips with the same number have the same colour. `null` is for cells that hold nothing. */
  readonly colour: number | null;
}

export interface StripMapOptions {
  readonly label: string;
  /** The title over the rows' headings. */
  readonly rowTitle: string;
  /** They share the width of a row evenly. */
  readonly ruler: readonly string[];
  readonly cellsPerRow: number;
  readonly count: number;
  row(index: number): { readonly heading: string; readonly strips: readonly Strip[] };
  /** A row that is marked and brought into sight. */
  readonly current?: number | null;
}

const COLOURS = ["--id", "--number", "--enumerant", "--opcode", "--type", "--string"];

/** A table and a map that are in a `.beside` stand side by side where there is room. */
export const stripMapStyles = css`
  .beside { display: flex; flex-wrap: wrap; align-items: start; gap: 0.6em; }
  .beside > spirv-table { flex: 1 1 36em; }
  .strip-map { flex: 1 1 30em; min-width: 0; border: 1px solid var(--border); border-radius: var(--radius); }
  .strip-map :is(th, td):last-child { max-width: 0; }
  .strips { display: grid; grid-auto-columns: minmax(0, 1fr); grid-auto-flow: column; }
  .strips > * { overflow: hidden; text-overflow: ellipsis; }
  /* Right to left, a label that is too long loses its start, which its neighbours share. */
  .strip { margin-right: 2px; padding: 0.15em 0.4em 0.15em 0.6em; border-radius: 2px; direction: rtl; text-align: left; }
  .strip, .strip-key { background: color-mix(in srgb, var(--colour) 22%, var(--background)); box-shadow: inset 3px 0 var(--colour); }
  .strip.empty { color: var(--muted); background: repeating-linear-gradient(135deg, var(--hover) 0 3px, var(--background) 3px 7px); box-shadow: none; }
  .strip-key { display: inline-block; width: 0.8em; height: 0.8em; margin-right: 0.5em; border-radius: 2px; }
`;

function colourStyle(colour: number | null): Record<string, string> {
  return { "--colour": `var(${COLOURS[(colour ?? 0) % COLOURS.length]})` };
}

function strip({ cells, label, colour }: Strip): TemplateResult {
  return html`<span class="strip code ${colour === null ? "empty" : ""}" title=${label} ${inlineStyle(
    {
      "grid-column": `span ${cells}`,
      ...colourStyle(colour),
    },
  )}><bdi dir="ltr">${label}</bdi></span> `;
}

/** A patch of a strip's colour, to stand beside its name elsewhere. */
export function stripKey(colour: number): TemplateResult {
  return html`<span class="strip-key" ${inlineStyle(colourStyle(colour))}></span>`;
}

/** Rows of equal cells, coloured by what they hold. It needs `stripMapStyles`. */
export function stripMap(options: StripMapOptions): TemplateResult {
  const { label, rowTitle, ruler, cellsPerRow, count, current } = options;
  const columns = { "grid-template-columns": `repeat(${cellsPerRow}, minmax(0, 1fr))` };
  const row = (index: number) => {
    const { heading, strips } = options.row(index);
    return {
      cells: [
        heading,
        html`<div class="strips" ${inlineStyle(columns)}>${strips.map(strip)}</div>`,
      ],
      selected: index === current,
    };
  };
  return html`<spirv-list
    class="strip-map"
    .label=${label}
    .columns=${[
      { title: rowTitle, className: "numeric muted" },
      {
        title: html`<div class="strips">${ruler.map((mark) => html`<span>${mark}</span> `)}</div>`,
      },
    ]}
    .count=${count}
    .rows=${(start: number, end: number) => Array.from({ length: end - start }, (_, index) => row(start + index))}
    .current=${current}
  ></spirv-list>`;
}
