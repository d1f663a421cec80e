import { html, nothing, type TemplateResult } from "lit";
import type { Detail, NamedOperand } from "../../pkg/spirv_inspector.js";
import type { DetailSection, ViewContext } from "../element/view.ts";
import { facts } from "../ui/blocks.ts";
import { formatHex } from "../ui/format.ts";
import { idLink, instructionLink, typeLink } from "../ui/links.ts";
import { table } from "../ui/table.ts";
import { tokens } from "../ui/tokens.ts";
import { renameControl } from "./rename.ts";

const WORD_BYTES = 4;
/** With more operands, they get a table that scrolls. */
const MAX_PLAIN_OPERANDS = 24;

function code(text: string | null): TemplateResult | null {
  return text === null ? null : html`<code>${text}</code>`;
}

function summary(context: ViewContext, instruction: number, detail: Detail): TemplateResult {
  const { id } = context.selection;
  const { byteOffset, resultType, block } = detail;
  const isShownAs = (label: string | number | null) => detail.tokens[0]?.text === `%${label}`;
  const inBlock = block === null ? nothing : html`, block ${idLink(context, block)}`;
  return html`<section>
    <p class="box" tabindex="0">${tokens(context, detail.tokens, context.findings.at(instruction))}</p>
    ${facts([
      [
        "At",
        html`${instructionLink(context, instruction)}, byte <code>${formatHex(byteOffset)}</code>, word <code>${byteOffset / WORD_BYTES}</code>`,
      ],
      ["In", detail.function === null ? null : html`${idLink(context, detail.function)}${inBlock}`],
      ["Id", id === null ? null : html`${code(`%${id}`)} ${renameControl(context)}`],
      ["Name", isShownAs(detail.name) ? null : code(detail.name)],
      ["Type", resultType === null ? code(detail.typeText) : typeLink(context, resultType)],
      ["Value", code(detail.value)],
      ["Member", code(detail.member)],
    ])}
  </section>`;
}

function operandList(context: ViewContext, { operands: rows }: Detail): unknown {
  if (rows.length === 0) return nothing;
  const value = ({ token, meaning }: NamedOperand) =>
    html`${tokens(context, [token])} <code class="muted meaning">${token.text === `%${meaning}` ? "" : meaning}</code>`;
  const list =
    rows.length <= MAX_PLAIN_OPERANDS
      ? facts(rows.map((operand) => [operand.name, value(operand)]))
      : table({
          label: "Operands",
          rows: [...rows.entries()],
          columns: [
            { title: "No.", className: "numeric", cell: ([index]) => index },
            {
              title: "Operand",
              cell: ([, operand]) =>
                html`<span class="muted">${operand.name}</span> ${value(operand)}`,
            },
          ],
          filterText: ([, { name, token, meaning }]) => `${name} ${token.text} ${meaning ?? ""}`,
        });
  return html`<section><h3>Operands</h3>${list}</section>`;
}

export const definition: DetailSection = {
  order: 10,
  render(context) {
    const { id, instruction } = context.selection;
    if (instruction === null) return html`<p class="box error">No instruction defines %${id}.</p>`;
    const detail = context.module.peek.detail(instruction);
    return detail && summary(context, instruction, detail);
  },
};

export const operands: DetailSection = {
  order: 20,
  render(context) {
    const { instruction } = context.selection;
    const detail = instruction === null ? undefined : context.module.peek.detail(instruction);
    return detail ? operandList(context, detail) : nothing;
  },
};
