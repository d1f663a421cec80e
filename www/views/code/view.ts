import { css, html } from "lit";
import type { View } from "../../element/view.ts";
import { divergenceStyles } from "../../ui/divergence.ts";
import { twistyStyles } from "../../ui/twisty.ts";
import "./code.ts";

const styles = css`
  ${divergenceStyles}
  spirv-code-search { display: flex; flex: 1 1 14em; align-items: center; gap: 0.35em; min-width: 0; }
  spirv-code-search input { flex: 1 1 6em; min-width: 0; max-width: 34em; }
  spirv-code-search [role="status"] { white-space: nowrap; }
  .disclose { display: none; }

  .panes { flex-direction: row; }
  .panes > spirv-table { flex: 0 0 min(17em, 45%); border-right: 1px solid var(--border); }
  .panes > spirv-list { --row-height: round(up, 1.55em, 1px); flex: 1 1 0; min-width: 0; }

  td.gutter { padding: 0 0 0 0.6em; color: var(--muted); -webkit-user-select: none; user-select: none; }
  td.gutter span { display: inline-block; min-width: 4ch; }
  td.line { padding: 0; white-space: pre; }
  ${twistyStyles}
  .remark { margin-left: 1.2em; -webkit-user-select: none; user-select: none; }

  td.line .code .link.variable { color: inherit; }
  td.line .code .link { white-space: pre; -webkit-user-select: text; user-select: text; }
  td.line .code .keyword { color: var(--opcode); }
  td.line .code .type { color: var(--type); }
  td.line .code .function { color: var(--id); }
  td.line .code .number { color: var(--number); }
  td.line .code .string { color: var(--string); }
  td.line .code .comment { color: var(--muted); }
  td.line .chosen { box-shadow: 0 2px var(--accent); }
  td.line .lit { border-radius: 2px; outline: 1px solid var(--accent); }
  td.line .found { background: var(--highlight); }
  tr.active td.line .found { outline: 1px solid var(--warning); }

  @container (width < 46em) {
    .disclose { display: block; }
    .disclose[aria-expanded="false"] + .options { display: none; }
  }
  @container (width < 30em) {
    td.gutter span { display: none; }
  }
`;

export default {
  styles,
  render: (context) => html`<spirv-code class="fill" .context=${context}></spirv-code>`,
} satisfies View;
