import { css, html } from "lit";
import type { View } from "../../element/view.ts";
import "./problems.ts";

const styles = css`
  spirv-problems { display: block; overflow-wrap: anywhere; }
  input[type="search"] { flex: 1 1 8em; min-width: 0; max-width: 22em; }
  details { border: 1px solid var(--border); border-radius: var(--radius); }
  summary { padding: 0.3em 0.7em; background: var(--surface); cursor: pointer; }
  ul { padding: 0; list-style: none; }
  li { display: grid; gap: 0.2em; padding: 0.45em 0.7em; border-top: 1px solid var(--border); }
  li:hover { background: var(--hover); }
  li.selected { background: var(--selected); }
  .where { line-height: 24px; }
  .where > :first-child { margin-right: 0.8em; }
  .more { margin: 0 0.7em 0.5em; }
`;

export default {
  styles,
  render: (context) => html`<spirv-problems .context=${context}></spirv-problems>`,
} satisfies View;
