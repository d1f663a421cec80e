import { html, nothing, type TemplateResult } from "lit";
import type { Diagnostic } from "../../../pkg/spirv_inspector.js";
import { isError } from "../../element/findings.ts";
import type { ViewContext } from "../../element/view.ts";
import { findingLocation, severityWord } from "../../ui/finding.ts";
import { plural } from "../../ui/format.ts";
import { verdictSummary } from "../problems/summary.ts";
import { viewLink } from "./section.ts";

/** The Problems view has the rest. */
const LISTED = 5;

/** The verdict, and the first findings. */
export function problems(context: ViewContext): TemplateResult {
  const { all } = context.findings;
  const first = [...all.filter(isError), ...all.filter((it) => !isError(it))].slice(0, LISTED);
  const item = (finding: Diagnostic) =>
    html`<li>${severityWord(finding)} ${finding.message} <span class="location">${findingLocation(context, finding)}</span></li>`;
  const link = all.length > LISTED ? `All ${plural(all.length, "problem")}` : "Problems";
  return html`<section class="whole-width">
    ${verdictSummary(context, all.length > 0 ? viewLink(context, "problems", link) : nothing)}
    ${all.length > 0 ? html`<ul class="problems">${first.map(item)}</ul>` : nothing}
  </section>`;
}
