import { html, nothing, type TemplateResult } from "lit";
import type {
  Graph,
  GraphKind,
  GraphNode,
  NodeRole,
  NodeTag,
  Token,
} from "../../../pkg/spirv_inspector.js";
import type { Selection, ViewContext } from "../../element/view.ts";
import { formatCount, plural } from "../../ui/format.ts";
import { isStructural } from "./edges.ts";

/** A node is too narrow for more. */
const MAX_TOKENS = 14;
/** How many instructions a folded block shows from its start and from its end. */
const FOLDED = { head: 8, tail: 3 };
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
  /** Only a long block has one. */
  readonly tail: readonly Line[];
  /** Its edges in words. */
  readonly leadsTo: string;
}

export function cardsOf(
  { module, report }: ViewContext,
  kind: GraphKind,
  { nodes, edges }: Graph,
  unfolded: readonly number[],
): Card[] {
  const name = (id: number) => `%${module.peek.idName(id)}`;
  const names = new Map(
    nodes.map(({ instruction, id }) => [instruction, id === null ? `#${instruction}` : name(id)]),
  );
  const line = (instruction: number) => ({
    instruction,
    tokens: module.peek.tokens(instruction)?.slice(0, MAX_TOKENS) ?? [],
  });
  const entryNames = new Map(report.entryPoints.map((entry) => [entry.function, entry.name]));
  const tag = ({ role, header }: NodeTag, { id }: GraphNode) => {
    const entryName = role === "entry" && id !== null ? entryNames.get(id) : undefined;
    const detail = header === null ? entryName : `of ${name(header)}`;
    return { role, text: detail ? `${ROLE_TITLES[role]} ${detail}` : ROLE_TITLES[role] };
  };
  const lines = ({ instruction, body }: GraphNode) => {
    // A line that says one instruction is left out would be no shorter than that instruction.
    if (body.length <= FOLDED.head + 1 + FOLDED.tail)
      return { head: (kind === "data" ? [instruction] : body).map(line), tail: [] };
    const head = body.slice(0, unfolded.includes(instruction) ? -FOLDED.tail : FOLDED.head);
    return { head: head.map(line), tail: body.slice(-FOLDED.tail).map(line) };
  };
  return nodes.map((node) => ({
    node,
    title: kind === "data" ? undefined : names.get(node.instruction),
    tags: node.tags.map((each) => tag(each, node)),
    ...lines(node),
    leadsTo: edges
      .filter((edge) => edge.from === node.instruction && !isStructural(edge))
      .slice(0, MAX_SPOKEN_EDGES)
      .map(({ label, to }) => `${label} to ${names.get(to)}`)
      .join(", "),
  }));
}

/** What stands for the middle of a long block. */
function fold({ node, head, tail }: Card, { instruction }: Selection): unknown {
  const [before, after] = [head.at(-1)?.instruction, tail[0]?.instruction];
  if (before === undefined || after === undefined) return nothing;
  const hidden = node.size - head.length - tail.length;
  const holdsSelection =
    hidden > 0 && instruction !== null && before < instruction && instruction < after;
  const rest = hidden > 0 ? ` (${formatCount(hidden)} more are in the listing)` : "";
  const text = head.length > FOLDED.head ? `▴ Fold${rest}` : `▾ ${formatCount(hidden)} more`;
  return html`<div class="instruction fold ${holdsSelection ? "selected" : ""}">${text}</div>`;
}

/** A click on a part with `data-instruction` selects that, and one on `.expand` or `.fold` shows more. */
export function cardContent(
  card: Card,
  selection: Selection,
  showsInstructions: boolean,
  lineClasses: (instruction: number) => string,
): TemplateResult {
  const { node, title, tags, head, tail, leadsTo } = card;
  const token = ({ role, text, id }: Token) =>
    html`<span class="${role} ${id !== null && id === selection.id ? "marked" : ""}" data-id=${id ?? nothing}>${text}</span> `;
  const line = ({ instruction, tokens }: Line) =>
    html`<div class="instruction code ${instruction === selection.instruction ? "selected" : ""} ${lineClasses(instruction)}" data-instruction=${instruction}>${tokens.map(token)}</div>`;
  const hasLines = head.length > 0 && (showsInstructions || title === undefined);
  const heading = html`<div class="heading">
    <strong class="code">${title}</strong>
    ${tags.map(({ role, text }) => html`<span class="tag ${role}">${text}</span> `)}
    ${hasLines || node.size === 0 ? nothing : html`<span class="muted">${plural(node.size, "instruction")}</span>`}
  </div>`;
  const expand = html`<span class="expand" title="${plural(node.hiddenEdges, "edge")} not shown. Click, or press e, for more">+${formatCount(node.hiddenEdges)}</span>`;
  return html`${title === undefined ? nothing : heading}
    ${hasLines ? [head.map(line), fold(card, selection), tail.map(line)] : nothing}
    ${node.hiddenEdges > 0 ? expand : nothing}
    <span class="visually-hidden">${leadsTo}</span>`;
}
