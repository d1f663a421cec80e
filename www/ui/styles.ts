import { css } from "lit";
import { theme } from "./theme.ts";

const text = css`
  *, *::before, *::after { box-sizing: border-box; }
  [hidden] { display: none !important; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }

  h2, h3, h4 { margin: 0; font-size: 1em; font-weight: 600; }
  h2 { font-size: 1.08em; }
  p, ul, ol, dl, dd, pre { margin: 0; }
  ul, ol { padding-left: 1.4em; }
  a { color: var(--accent); }
  code, pre, kbd, .code { font-family: var(--code-font); font-size: 0.96em; font-variant-ligatures: none; }
  :is(code, pre, .code) :is(code, .code) { font-size: 1em; }
  mark { color: inherit; background: var(--highlight); }

  .muted { color: var(--muted); }
  .error { color: var(--error); }
  .warning { color: var(--warning); }
  .success { color: var(--success); }
  .opcode { color: var(--opcode); }
  .type { color: var(--type); }
  .enumerant { color: var(--enumerant); }
  .number { color: var(--number); }
  .string { color: var(--string); unicode-bidi: isolate; }

  :is(span, button):is(.has-error, .has-warning) { text-decoration: underline wavy var(--warning) 1px; text-decoration-skip-ink: none; text-underline-offset: 0.15em; }
  :is(span, button).has-error { text-decoration-color: var(--error); }

  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
`;

const controls = css`
  button, select, input, textarea {
    min-height: 24px;
    max-width: 100%;
    padding: 0.1em 0.6em;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    color: inherit;
    background: var(--background);
    font: inherit;
  }
  button { cursor: pointer; white-space: nowrap; }
  button:hover { background: var(--hover); }
  button:disabled { color: var(--muted); background: var(--surface); cursor: default; }
  button[aria-pressed="true"] { border-color: var(--accent); background: var(--selected); }
  input:is([type="checkbox"], [type="radio"]) { min-height: 0; margin: 0; accent-color: var(--accent); }
  ::placeholder { color: var(--muted); opacity: 1; }
  label { display: inline-flex; align-items: center; gap: 0.4em; min-height: 24px; max-width: 100%; }
  progress { accent-color: var(--accent); }

  /* A button that reads as part of the text around it. */
  :where(button).link {
    min-height: 0;
    padding: 0;
    border: 0;
    border-radius: 2px;
    color: var(--accent);
    background: none;
    text-align: inherit;
    white-space: inherit;
    overflow-wrap: anywhere;
    -webkit-user-select: text; user-select: text;
  }
  .link:hover { background: none; text-decoration: underline; }
  .link:focus-visible { outline-offset: 0; }
  .link.id { color: var(--id); }
  .link.type { color: var(--type); }
  .link.enumerant { color: var(--enumerant); }
  .link.string { color: var(--string); }
  .link.error { color: var(--error); }
  .link.number { color: var(--number); }
  .link.marked { background: var(--highlight); box-shadow: 0 1px var(--warning); }
`;

const layout = css`
  /* Blocks one under another. A view is usually <div class="stack padded"><section>... */
  .stack, section { display: flex; flex-direction: column; gap: 0.45em; min-width: 0; }
  .stack { gap: 1.3em; }
  .contents { display: contents; }
  .padded { padding: 0.9em; }
  /* Takes the height that is left in its parent. */
  .fill { display: flex; flex: 1 1 auto; flex-direction: column; min-height: 0; }
  /* Things side by side that wrap. */
  .cluster, .toolbar { display: flex; flex-wrap: wrap; align-items: center; gap: 0.35em 0.6em; }
  .toolbar { flex: none; padding: 0.35em 0.6em; border-bottom: 1px solid var(--border); }

  @container (width < 38em) {
    .optional { display: none; }
  }

  .badge {
    padding: 0 0.5em;
    border: 1px solid var(--border);
    border-radius: 1em;
    background: var(--surface);
    font-size: 0.92em;
    white-space: nowrap;
  }
  .empty-note { padding: 2em 1em; color: var(--muted); text-align: center; }

  /* Names beside their values. */
  dl.facts { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: 0.25em 1em; align-items: baseline; }
  dl.facts dt { color: var(--muted); overflow-wrap: break-word; }
  dl.facts dd { overflow-wrap: anywhere; }

  .code-block { position: relative; border: 1px solid var(--border); border-radius: var(--radius); background: var(--surface); }
  .code-block pre { max-height: 28em; padding: 0.7em; overflow: auto; }
  .code-block spirv-copy-button { position: absolute; top: 0.4em; right: 1.2em; }
`;

const lists = css`
  spirv-list {
    /* Whole pixels, so that a row's position can be computed from its index. */
    --row-height: round(up, 1.85em, 1px);
    display: block;
    position: relative;
    max-height: 30em;
    overflow: auto;
    overflow-anchor: none;
  }
  spirv-list.fill { display: block; max-height: none; }
  spirv-list .extent { overflow-y: clip; }
  spirv-list table { position: relative; min-width: 100%; border-spacing: 0; }
  spirv-list :is(th, td) {
    height: var(--row-height);
    max-width: 60ch;
    padding: 0 0.6em;
    overflow: hidden;
    line-height: 1.3;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  /* Every cell takes its baseline from the same font, so that text and code line up. */
  spirv-list td.code::before { content: ""; font: calc(1em / 0.96) / 1.3 var(--font); }
  spirv-list td :is(code, .code, .link) { line-height: 1; }
  spirv-list :is(th, td) button { min-height: 0; max-width: none; }
  spirv-list :is(th, td):last-child { width: 100%; max-width: none; }
  spirv-list :is(th, td).numeric { text-align: right; font-variant-numeric: tabular-nums; }
  spirv-list thead th[role] {
    position: sticky;
    top: 0;
    z-index: 1;
    color: var(--muted);
    background: var(--surface);
    box-shadow: inset 0 -1px var(--border);
    font: 500 1em var(--font);
  }
  spirv-list th .link { color: inherit; }
  spirv-list tbody tr:hover { background: var(--hover); }
  spirv-list tbody tr.highlighted { background: var(--highlight); }
  spirv-list tbody tr.pointed { background: var(--hover); box-shadow: inset 3px 0 var(--accent); }
  spirv-list tbody tr.has-warning > :first-child { color: var(--warning); box-shadow: inset 3px 0 var(--warning); }
  spirv-list tbody tr.has-error > :first-child { color: var(--error); box-shadow: inset 3px 0 var(--error); }
  spirv-list tbody tr[aria-selected="true"] { background: var(--selected); }
  spirv-list:focus-visible { outline-width: 1px; outline-offset: -1px; }
  spirv-list:focus-visible tr.active { outline: 2px solid var(--accent); outline-offset: -2px; }

  spirv-table { display: flex; flex-direction: column; min-width: 0; }
  spirv-table:not(.fill) { border: 1px solid var(--border); border-radius: var(--radius); overflow: hidden; }
  spirv-table input[type="search"] { flex: 1 1 6em; min-width: 0; max-width: 22em; }
`;

/** A high-contrast theme takes away the backgrounds that show these states. */
const forcedColours = css`
  @media (forced-colors: active) {
    [aria-selected="true"], [aria-pressed="true"] { outline: 2px solid Highlight; outline-offset: -2px; }
    .highlighted, .pointed, .marked { outline: 1px dashed; outline-offset: -1px; }
  }
`;

/** What a shadow root must adopt to hold the widgets of this folder. */
export const sharedStyles = [theme, text, controls, layout, lists, forcedColours];
