import { html, type TemplateResult } from "lit";
import type { Diagnostic, Token } from "../../pkg/spirv_inspector.js";
import type { ViewContext } from "../element/view.ts";

type TokenContext = Pick<ViewContext, "actions" | "selection">;

/** The class that underlines or marks what these findings are about. */
export function faultClass(findings: readonly Diagnostic[]): string {
  if (findings.length === 0) return "";
  return findings.some(({ severity }) => severity === "error") ? "has-error" : "has-warning";
}

function token({ actions, selection }: TokenContext, part: Token, fault: string): TemplateResult {
  const { role, text, id } = part;
  if (id === null) return html`<span class="${role} ${fault}">${text}</span>`;
  return html`<button
    type="button"
    class="link ${role} ${fault} ${id === selection.id ? "marked" : ""}"
    title="%${id}"
    data-id=${id}
    @click=${() => actions.selectId(id)}
  >${text}</button>`;
}

/**
 * An instruction, or part of one, in colour. Ids are links, and the selected id is marked. The
 * operand of each of `findings` is underlined, or else the opcode.
 */
export function tokens(
  context: TokenContext,
  parts: readonly Token[] = [],
  findings: readonly Diagnostic[] = [],
): TemplateResult {
  const opcode = parts.find(({ role }) => role === "opcode");
  const partOf = ({ operand }: Diagnostic) =>
    parts.find((part) => operand !== null && part.operand === operand) ?? opcode;
  const fault = (part: Token) => faultClass(findings.filter((finding) => partOf(finding) === part));
  return html`<span class="code">${parts.map((part, index) => [index === 0 ? "" : " ", token(context, part, fault(part))])}</span>`;
}
