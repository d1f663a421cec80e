import { html, nothing } from "lit";
import type { CodeRow, CodeToken, InstructionRange } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { shadeClasses, uniformityOf } from "../../ui/divergence.ts";
import type { ListColumn, ListRow } from "../../ui/list.ts";
import { isWithin } from "../../ui/ranges.ts";
import { faultClass } from "../../ui/tokens.ts";
import { twisty } from "../../ui/twisty.ts";

/** Deeper lines are drawn at this depth, so that their text stays in sight. */
const MAX_DEPTH = 16;
const INDENT = "    ";

export const columns: readonly ListColumn[] = [
  { title: "Instruction", className: "numeric code gutter" },
  { title: "Code", className: "line" },
];

export interface RowState {
  readonly isPicked: boolean;
  /** What the pointer is over in the view beside. */
  readonly pointed: readonly InstructionRange[];
  /** In lower case. */
  readonly query: string;
  toggleFold(): void;
  choose(token: CodeToken): void;
}

/** For each token, whether a match of `query` overlaps it. */
function matchedTokens(tokens: readonly CodeToken[], query: string): boolean[] {
  const line = tokens.map(({ text }) => text.toLowerCase()).join("");
  let end = 0;
  return tokens.map(({ text }) => {
    const match = query ? line.indexOf(query, end - query.length + 1) : -1;
    end += text.length;
    return match >= 0 && match < end;
  });
}

function token(context: ViewContext, state: RowState, part: CodeToken, isMatch: boolean): unknown {
  const { text, role, instruction, id } = part;
  const { selection, findings, actions } = context;
  const isWord = instruction !== null && text.trim() !== "";
  const classes = [
    role,
    isMatch && "found",
    id !== null && id === selection.id && "marked",
    isWord && id === null && instruction === selection.instruction && "chosen",
    isWord && isWithin(state.pointed, instruction) && "lit",
    isWord && faultClass(findings.at(instruction)),
  ]
    .filter(Boolean)
    .join(" ");
  const choose = () => state.choose(part);
  const point = () => actions.point(instruction === null ? [] : [instruction]);
  // The keyboard stops at names and calls. Their line leads to the rest.
  if (id === null && role !== "function")
    return html`<span class=${classes} @click=${choose} @pointerenter=${point}>${text}</span>`;
  return html`<button
    type="button"
    class="link ${classes}"
    data-id=${id ?? nothing}
    @click=${choose}
    @pointerenter=${point}
  >${text}</button>`;
}

function shade({ module }: ViewContext, { instruction, value }: CodeRow): string {
  const of = (index: number | null) => (index === null ? [] : uniformityOf(module, index));
  return shadeClasses(of(value)[0], of(instruction)[1]);
}

export function listRow(context: ViewContext, row: CodeRow, state: RowState): ListRow {
  const { selection, highlighted, findings, actions } = context;
  const matches = matchedTokens(row.tokens, state.query);
  const faults = row.instructions.flatMap((instruction) => findings.at(instruction));
  const [fault] = faults;
  const holds = (ranges: readonly InstructionRange[]) =>
    row.instructions.some((instruction) => isWithin(ranges, instruction));
  const parts = row.tokens.map((part, at) => token(context, state, part, matches[at] === true));
  const line = [
    twisty(row.folded, state.toggleFold),
    html`<span class="code" @pointerleave=${() => actions.point(row.instructions)}
      >${INDENT.repeat(Math.min(row.depth, MAX_DEPTH))}${parts}</span
    >`,
    row.folded ? html`<span class="muted code"> …</span>` : nothing,
    fault ? html`<span class="remark ${fault.severity}">${fault.message}</span>` : nothing,
  ];
  const classes = [
    shade(context, row),
    faultClass(faults),
    holds(highlighted) && "highlighted",
    holds(state.pointed) && "pointed",
  ];
  return {
    cells: [
      html`<span>${row.tokens[0]?.text.startsWith("}") ? nothing : row.instruction}</span>`,
      line,
    ],
    className: classes.filter(Boolean).join(" "),
    selected: state.isPicked || row.instructions.includes(selection.instruction ?? -1),
  };
}
