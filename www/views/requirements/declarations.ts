/** The capabilities and extensions, each with its status and its reasons. */
import { html, nothing, type TemplateResult } from "lit";
import type { Declaration, DeclarationStatus } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { instructionLink } from "../../ui/links.ts";
import { instructionLinks } from "./needs.ts";

const STATUS_CLASSES: Record<DeclarationStatus, string> = {
  missing: "error",
  required: "success",
  unused: "warning",
  undetermined: "",
  implied: "muted",
};

function badge(status: DeclarationStatus): TemplateResult {
  return html`<span class="badge ${STATUS_CLASSES[status]}">${status}</span>`;
}

function title(context: ViewContext, { name, declaredAt }: Declaration): TemplateResult {
  return declaredAt === null || declaredAt === undefined
    ? html`<code>${name}</code>`
    : instructionLink(context, declaredAt, name);
}

function listed(label: string, names: readonly string[]): string {
  return names.length > 0 ? `${label} ${names.join(", ")}.` : "";
}

function why({ status, reasons }: Declaration, isNarrowed: boolean): string {
  if (status === "unused")
    return isNarrowed
      ? "This entry point does not need it."
      : "Nothing needs it: it can be removed.";
  if (status !== "undetermined") return listed("For", reasons);
  return (
    listed("May be needed for", reasons) ||
    "Nothing was found to need it, but not every rule for it can be checked."
  );
}

function relations({ impliedBy, implies, alternatives, coreSince }: Declaration): string {
  return [
    listed("Any of these would do as well:", alternatives),
    listed("Implied by", impliedBy),
    listed("Implies", implies),
    coreSince ? `Part of SPIR-V since ${coreSince}.` : "",
  ].join(" ");
}

export function declarationList(
  context: ViewContext,
  label: string,
  declarations: readonly Declaration[],
): TemplateResult {
  if (declarations.length === 0) return html`<p class="muted">None is declared or needed.</p>`;
  const row = (it: Declaration) =>
    html`<li data-status=${it.status}>
      <div>${title(context, it)} ${badge(it.status)}</div>
      <div>
        ${why(it, context.entryPoint !== null && context.report.entryPoints.length > 1)}
        ${it.instructions.count > 0 ? instructionLinks(context, it.name, it.instructions) : nothing}
        <p class="muted">${relations(it)}</p>
      </div>
    </li>`;
  return html`<ul class="rows" aria-label=${label}>${declarations.map(row)}</ul>`;
}
