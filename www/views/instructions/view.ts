import { css, html } from "lit";
import type { View } from "../../element/view.ts";
import { divergenceStyles } from "../../ui/divergence.ts";
import { twistyStyles } from "../../ui/twisty.ts";
import "./listing.ts";

const styles = css`
  spirv-search { display: flex; flex: 1 1 14em; flex-wrap: wrap; align-items: center; gap: 0.35em; min-width: 0; }
  spirv-search input { flex: 1 1 9em; min-width: 0; max-width: 34em; }
  spirv-search progress { width: 5em; }
  spirv-search .readings { order: 1; flex-basis: 100%; }
  .toolbar { align-items: start; }
  .disclose { display: none; }

  .panes { flex-direction: row; }
  .panes > spirv-table { flex: 0 0 min(19em, 45%); border-right: 1px solid var(--border); }
  .panes > spirv-table td { max-width: 19ch; }
  .panes > spirv-list { --row-height: round(up, 1.55em, 1px); flex: 1 1 0; min-width: 0; }

  td.gutter { padding: 0 0 0 0.9em; color: var(--muted); -webkit-user-select: none; user-select: none; }
  th.gutter { padding: 0 0 0 0.9em; }
  th.text { padding-left: 1.7em; }
  td.text { padding-left: 0.3em; white-space: pre; }
  tr.heading { background: var(--surface); }
  tr.aside { font-style: italic; }
  tr.match td.index { box-shadow: inset 4px 0 var(--warning); }
  .indent {
    display: inline-block;
    width: calc(var(--depth) * 1.1em);
    height: var(--row-height);
    vertical-align: middle;
    background: linear-gradient(to right, transparent 0.65em, var(--border) 0.65em calc(0.65em + 1px), transparent 0) 0 0 / 1.1em 100%;
  }
  ${twistyStyles}
  .remark { margin-left: 0.9em; -webkit-user-select: none; user-select: none; }

  ${divergenceStyles}

  @container (width < 84em) {
    .disclose { display: block; }
    .disclose[aria-expanded="false"] + .options { display: none; }
  }
  @container (width < 38em) {
    .offset { display: none; }
  }
`;

export default {
  styles,
  render: (context) => html`<spirv-listing class="fill" .context=${context}></spirv-listing>`,
} satisfies View;
