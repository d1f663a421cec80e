/** One block: its members beside its byte map. */
import { css, html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Block, BlockMember } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { formatCount } from "../../ui/format.ts";
import { inlineStyle } from "../../ui/inline-style.ts";
import { idLink, typeLink } from "../../ui/links.ts";
import { stripKey, stripMapStyles } from "../../ui/strip-map.ts";
import type { Column } from "../../ui/table.ts";
import { tableIfAny } from "../../ui/titled-table.ts";
import { define, Widget } from "../../ui/widget.ts";
import { type BlocksByType, blocksByType, memberName } from "./blocks.ts";
import { byteMap } from "./byte-map.ts";
import { hostStructButtons } from "./host-struct.ts";
import { type Layout, resourcesOf } from "./resources.ts";
import { accessText, commaList, openEnd, rulesText, sizeText } from "./text.ts";

/** Nested structs can double at each level, so only this many of their members are listed. */
const NESTED_ROWS = 1000;
const NESTED_DEPTH = 8;

interface MemberRow {
  readonly member: BlockMember;
  readonly index: number;
  readonly depth: number;
  /** From the start of the outermost block. Inside an array, it is that of the first element. */
  readonly offset: number;
}

export const layoutStyles = css`
  ${stripMapStyles}
  .layout-title { align-items: baseline; }
  .layout-title h2 { min-width: 0; overflow-wrap: anywhere; }
  .layout-title > :last-child { margin-left: auto; }
`;

function memberRows(blocks: BlocksByType, outermost: Block): MemberRow[] {
  const rows: MemberRow[] = [];
  let room = NESTED_ROWS;
  const add = ({ members }: Block, start: number, depth: number) => {
    for (const [index, member] of members.entries()) {
      const offset = start + member.offset;
      rows.push({ member, index, depth, offset });
      const nested = blocks.get(member.structId);
      if (!nested || depth === NESTED_DEPTH || nested.members.length > room) continue;
      room -= nested.members.length;
      add(nested, offset, depth + 1);
    }
  };
  add(outermost, 0, 0);
  return rows;
}

function notes({ arrays, matrix, padding, qualifiers }: BlockMember): string {
  const strides = arrays.flatMap(({ stride }) => stride ?? []);
  return commaList([
    strides.length > 0 && `stride ${strides.join(" and ")}`,
    arrays.some(({ specializable }) => specializable) && "specializable length",
    matrix && `${matrix.rowMajor ? "row" : "column"} stride ${matrix.stride}`,
    padding && `${formatCount(padding)} padding`,
    ...qualifiers,
  ]);
}

class BlockLayout extends Widget {
  static override properties = {
    context: { attribute: false },
    layout: { attribute: false },
    marked: { state: true },
  };

  declare context: ViewContext;
  declare layout: Layout;
  declare marked: MemberRow | undefined;

  #rows: readonly MemberRow[] = [];

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("layout")) return;
    this.#rows = memberRows(blocksByType(this.context), this.layout.block);
    this.marked = undefined;
  }

  #declaration({ member, index, depth }: MemberRow): TemplateResult {
    const start =
      depth === 0
        ? stripKey(index)
        : html`<span ${inlineStyle({ "margin-left": `${1.3 + depth}em` })}></span>`;
    return html`${start}${memberName(member, index)}`;
  }

  #useColumn(): Column<MemberRow>[] {
    const { variable } = this.layout;
    if (!variable) return [];
    const members = resourcesOf(this.context).uses.get(variable.id)?.members;
    const cell = ({ index, depth }: MemberRow) => {
      const access = members?.get(index);
      return depth === 0
        ? html`<span class=${access ? "" : "muted"}>${accessText(access)}</span>`
        : nothing;
    };
    return [{ title: "Use", cell }];
  }

  override render(): unknown {
    const { context, marked } = this;
    const { block } = this.layout;
    const members = tableIfAny({
      label: "Members",
      rows: this.#rows,
      columns: [
        { title: "Offset", className: "numeric", cell: ({ offset }) => offset },
        { title: "Size", className: "numeric", cell: ({ member }) => member.size },
        { title: "Member", className: "code", cell: (row) => this.#declaration(row) },
        { title: "Type", cell: ({ member }) => typeLink(context, member.typeId) },
        ...this.#useColumn(),
        { title: "Notes", className: "muted", cell: ({ member }) => notes(member) },
      ],
      filterText: ({ member }) =>
        `${member.name ?? ""} ${context.module.peek.typeText(member.typeId)}`,
      isSelected: (row) => row === marked,
      activate: (row) => {
        this.marked = row;
      },
    });
    const hasBytes = block.size > 0 || openEnd(block)?.stride;
    return [
      members,
      hasBytes ? byteMap(blocksByType(context), block, marked?.offset ?? null) : nothing,
    ];
  }
}

define("spirv-block-layout", BlockLayout);

/** It needs `layoutStyles`. */
export function layoutSection(context: ViewContext, layout: Layout): TemplateResult {
  const { block, boundAt, variable } = layout;
  return html`<section>
    <div class="cluster layout-title">
      <h2>${typeLink(context, block.typeId)} ${variable?.name ? idLink(context, variable.id, variable.name) : nothing}</h2>
      <span>${boundAt}, ${sizeText(block)}</span>
      <span class=${block.fits.length === 0 ? "warning" : "muted"}>${rulesText(block)}</span>
      ${hostStructButtons(context, block)}
    </div>
    <spirv-block-layout class="beside" .context=${context} .layout=${layout}></spirv-block-layout>
  </section>`;
}
