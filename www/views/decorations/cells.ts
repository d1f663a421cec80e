import { html, nothing, type TemplateResult } from "lit";
import type { DecorationSummary, Report, TypeSummary } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { idLink } from "../../ui/links.ts";
import { tokens } from "../../ui/tokens.ts";

const typesById = new WeakMap<Report, ReadonlyMap<number, TypeSummary>>();

/** The decorated member's name, or else its index. Empty if the target itself is decorated. */
export function memberName(report: Report, { target, member }: DecorationSummary): string {
  if (member === null) return "";
  const types = typesById.get(report) ?? new Map(report.types.map((type) => [type.id, type]));
  typesById.set(report, types);
  return types.get(target)?.memberNames[member] ?? `member ${member}`;
}

/** The parameters end the decorating instruction, whose tokens have them in colour and as links. */
export function parameters(
  context: ViewContext,
  { instruction, parameters: texts }: DecorationSummary,
): unknown {
  return texts.length === 0
    ? nothing
    : tokens(context, context.module.tokens(instruction).slice(-texts.length));
}

export function group(
  context: ViewContext,
  { group: id }: DecorationSummary,
): TemplateResult | typeof nothing {
  return id === null
    ? nothing
    : html` <span class="muted">from group ${idLink(context, id)}</span>`;
}
