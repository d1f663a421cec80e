import { css } from "lit";

export const compareStyles = css`
  spirv-compare {
    --before-row: light-dark(#fff0ee, #37211f);
    --after-row: light-dark(#e9f9ec, #182f20);
    --before-mark: light-dark(#ffc4bd, #7a2e29);
    --after-mark: light-dark(#a9ebb8, #1f5c33);
    overflow: auto;
    container-type: size;

    > .stack { flex: none; }
    .verdict { justify-content: space-between; column-gap: 2em; }
    .columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(30em, 100%), 1fr)); gap: 1.3em; }
    .parts spirv-list { max-height: 14.2em; }
    .parts spirv-list :is(th, td).name { width: 100%; max-width: 0; }
    .parts spirv-list :is(th, td):last-child { width: auto; }
    .added { color: var(--success); }
    .removed { color: var(--error); }
    .changed { color: var(--warning); }
  }

  spirv-compare-instructions {
    display: flex;
    flex-direction: column;
    max-height: max(20em, 100cqh - 1.8em);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    overflow: hidden;
    scroll-margin: 0.9em;

    .toolbar { column-gap: 1.2em; }
    h3 { margin-right: auto; }
    .id { color: var(--id); }
    .sign { display: inline-block; width: 2ch; color: var(--muted); }
    mark { border-radius: 2px; color: var(--text); background: var(--mark); }
    :is(.before, .unified .has-before .text) { --mark: var(--before-mark); }
    :is(.after, .unified .has-after .text) { --mark: var(--after-mark); }

    spirv-list td.index { color: var(--muted); }
    spirv-list.split table { width: 100%; table-layout: fixed; }
    spirv-list.split th.index { width: 5.6em; }
    spirv-list.split :is(th, td).text { width: auto; }
    spirv-list.split .index.after { border-left: 1px solid var(--border); }
    :is(.split .has-before td.before, .unified .has-before td) { background: var(--before-row); }
    :is(.split .has-after td.after, .unified .has-after td) { background: var(--after-row); }
    .split .different:not(.has-before) td.before, .split .different:not(.has-after) td.after { background: var(--surface); }
    .heading td { background: var(--surface); box-shadow: inset 0 1px var(--border), inset 0 -1px var(--border); }
    .fold { cursor: pointer; }
    tr[aria-selected="true"] { outline: 1px solid var(--accent); outline-offset: -1px; }

    dl.facts { flex: none; padding: 0.5em 0.7em; border-top: 1px solid var(--border); }
  }
`;
