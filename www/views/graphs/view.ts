import { css, html } from "lit";
import type { View } from "../../element/view.ts";
import { divergenceStyles } from "../../ui/divergence.ts";
import "./graphs.ts";

const frame = css`
  .joined { display: flex; }
  .joined button { position: relative; min-width: 2em; border-radius: 0; }
  .joined button + button { margin-left: -1px; }
  .joined [aria-pressed="true"] { z-index: 1; }
  .joined :first-child { border-radius: var(--radius) 0 0 var(--radius); }
  .joined :last-child { border-radius: 0 var(--radius) var(--radius) 0; }
  .zoom { margin-left: auto; }
  .footer { border-top: 1px solid var(--border); border-bottom: 0; }
  .footer [role="status"] { min-width: 0; overflow-wrap: anywhere; }
  [aria-disabled="true"] { color: var(--muted); cursor: default; }
  .legend { margin-left: auto; column-gap: 1em; font-size: 0.92em; }

  .panes { flex: 1 1 30em; flex-direction: row; min-height: 6em; }
  .panes > spirv-table { flex: 0 0 min(19em, 45%); border-right: 1px solid var(--border); contain: size; }
  .panes > spirv-table td { max-width: 19ch; }
  .panes > spirv-table input { flex: 1 1 6em; }

  spirv-graph { position: relative; display: flex; flex: 1 1 0; overflow: auto; contain: size; background: var(--surface); cursor: grab; -webkit-user-select: none; user-select: none; }
  spirv-graph:focus-visible { outline-width: 1px; outline-offset: -1px; }
  spirv-graph .extent { position: relative; flex: none; margin: auto; overflow: clip; }
  .sheet { position: absolute; transform-origin: 0 0; }
  .sheet svg { position: absolute; }
`;

const nodes = css`
  .node {
    --tone: var(--border);
    position: absolute;
    translate: -50% -50%;
    width: max-content;
    max-width: min(40em, 110cqw);
    padding: 0.2em 0;
    border: 1px solid var(--tone);
    border-radius: var(--radius);
    background: var(--background);
    cursor: pointer;
  }
  .node.is-loopHeader, .tag.loopHeader, .tag.continue { --tone: var(--opcode); }
  .node.is-selectionHeader, .node.is-switchHeader, .tag.selectionHeader, .tag.switchHeader { --tone: var(--enumerant); }
  .node.is-unreachable, .node.is-imported { border-style: dashed; }
  .node.focus { --tone: var(--text); }
  .node[aria-selected="true"] { --tone: var(--accent); box-shadow: 0 0 0 2px var(--accent); }
  spirv-graph:focus-visible .node.active { outline: 2px dashed var(--accent); outline-offset: 4px; }

  .heading { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0.1em 0.5em; padding: 0 0.5em; }
  .heading > *, .instruction { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .heading + .instruction { margin-top: 0.2em; }
  :where(.tag) { --tone: var(--muted); padding: 0 0.45em; border: 1px solid; border-radius: 1em; color: var(--tone); font-size: 0.88em; }
  .tag.entry { --tone: var(--success); }
  .tag.merge { --tone: var(--type); }
  .tag.unreachable { --tone: var(--error); }
  .instruction { padding: 0 0.5em; line-height: 1.35; }
  .instruction.fold { color: var(--muted); }
  .instruction:hover { background: var(--hover); }
  .instruction.pointed { background: var(--hover); box-shadow: inset 3px 0 var(--accent); }
  .instruction.selected { background: var(--selected); }
  .instruction .id { color: var(--id); }
  .instruction .marked { background: var(--highlight); }
  .node:has(.expand) { padding-right: 1.6em; }
  .expand {
    position: absolute;
    right: -0.9em;
    bottom: -1em;
    min-width: 2em;
    padding: 0 0.4em;
    border: 1px solid;
    border-radius: 1em;
    color: var(--accent);
    background: var(--background);
    text-align: center;
  }
  .expand:hover { background: var(--selected); }
`;

const edges = css`
  .edge { color: var(--muted); }
  .edge .line { fill: none; stroke: currentColor; stroke-width: 1.3; }
  .edge :is(.head, text) { fill: currentColor; }
  .edge text { font-family: var(--code-font); text-anchor: middle; dominant-baseline: central; stroke: var(--surface); stroke-width: 5; paint-order: stroke; }
  .edge.true { color: var(--success); }
  .edge.false { color: var(--error); }
  .edge:is(.memory, .merge) { color: var(--type); }
  .edge:is(.back, .continue) { color: var(--opcode); }
  .edge:is(.memory, .merge) .line { stroke-dasharray: 6 4; }
  .edge.continue .line { stroke-dasharray: 2 3; }
  .edge.behind:not(.current) { opacity: 0.3; }
  .edge.current .line { stroke-width: 2.4; }
`;

export default {
  styles: css`${frame}${nodes}${edges}${divergenceStyles}`,
  render: (context) => html`<spirv-graphs class="fill" .context=${context}></spirv-graphs>`,
} satisfies View;
