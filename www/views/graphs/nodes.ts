import { html, nothing, type TemplateResult } from "lit";
import type {
  Graph,
  GraphKind,
  GraphNode,
  Module,
  NodeRole,
  NodeTag,
  Token,
} from "../../../pkg/spirv_inspector.js";
import type { Selection } from "../../element/view.ts";
import { formatCount, plural } from "../../ui/format.ts";
import { isStructural } from "./edges.ts";

/** A node is too narrow for more. */
const MAX_TOKENS = 14;
/** How many of a node's successors a screen reader is told. */
const MAX_SPOKEN_EDGES = 8;

const ROLE_TITLES: Record<NodeRole, string> = {
  entry: "entry",
  exit: "exit",
  loopHeader: "loop header",
  selectionHeader: "selection header",
  switchHeader: "switch header",
  merge: "merge",
  continue: "continue",
  unreachable: "unreachable",
  imported: "imported",
};

interface Line {
  readonly instruction: number;
  readonly tokens: readonly Token[];
}

/** A node with all its text, so that drawing it again asks nothing of the module. */
export interface Card {
  readonly node: GraphNode;
  /** A node that is one instruction has none. */
  readonly title: string | undefined;
  readonly tags: readonly { readonly role: NodeRole; readonly text: string }[];
  readonly head: readonly Line[];
  readonly tail: readonly Line[];
  /** Its edges in words. */
  readonly leadsTo: string;
}

export function cardsOf(module: Module, kind: GraphKind, { nodes, edges }: Graph): Card[] {
  const name = (id: number) => `%${module.idName(id)}`;
  const names = new Map(
    nodes.map(({ instruction, id }) => [instruction, id === null ? `#${instruction}` : name(id)]),
  );
  const line = (instruction: number) => ({
    instruction,
    tokens: module.tokens(instruction).slice(0, MAX_TOKENS),
  });
  const tag = ({ role, header }: NodeTag) => ({
    role,
    text: ROLE_TITLES[role] + (header === null ? "" : ` of ${name(header)}`),
  });
  return nodes.map((node) => ({
    node,
    title: kind === "data" ? undefined : names.get(node.instruction),
    tags: node.tags.map(tag),
    head: (kind === "data" ? [node.instruction] : node.head).map(line),
    tail: node.tail.map(line),
    leadsTo: edges
      .filter((edge) => edge.from === node.instruction && !isStructural(edge))
      .slice(0, MAX_SPOKEN_EDGES)
      .map(({ label, to }) => `${label} to ${names.get(to)}`)
      .join(", "),
  }));
}

/** A click on a part with `data-instruction` selects that, and one on `.expand` shows more. */
export function cardContent(
  card: Card,
  selection: Selection,
  showsInstructions: boolean,
): TemplateResult {
  const { node, title, tags, head, tail, leadsTo } = card;
  const token = ({ role, text, id }: Token) =>
    html`<span class="${role} ${id !== null && id === selection.id ? "marked" : ""}">${text}</span> `;
  const line = ({ instruction, tokens }: Line) =>
    html`<div class="instruction code ${instruction === selection.instruction ? "selected" : ""}" data-instruction=${instruction}>${tokens.map(token)}</div>`;
  const gap = html`<div class="instruction muted">… ${formatCount(node.size - head.length - tail.length)} more</div>`;
  const hasLines = head.length > 0 && (showsInstructions || title === undefined);
  const heading = html`<div class="heading">
    <strong class="code">${title}</strong>
    ${tags.map(({ role, text }) => html`<span class="tag ${role}">${text}</span> `)}
    ${hasLines || node.size === 0 ? nothing : html`<span class="muted">${plural(node.size, "instruction")}</span>`}
  </div>`;
  const expand = html`<span class="expand" title="${plural(node.hiddenEdges, "edge")} not shown. Click, or press E, for more">+${formatCount(node.hiddenEdges)}</span>`;
  return html`${title === undefined ? nothing : heading}
    ${hasLines ? [head.map(line), tail.length > 0 ? gap : nothing, tail.map(line)] : nothing}
    ${node.hiddenEdges > 0 ? expand : nothing}
    <span class="visually-hidden">${leadsTo}</span>`;
}
