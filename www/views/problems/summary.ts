import { html, nothing, type TemplateResult } from "lit";
import { environmentTitle, validationControls } from "../../element/verdict.ts";
import type { ViewContext } from "../../element/view.ts";
import { plural } from "../../ui/format.ts";

/** The verdict, with the class that colours it. */
function headline({ validation, findings }: ViewContext): [text: string, tone: string] {
  const { verdict, state, result } = validation;
  const target = result ? ` for ${environmentTitle(result.environment)}` : "";
  const warnings = findings.warningCount > 0 ? plural(findings.warningCount, "warning") : "";
  const withWarnings = warnings && `, with ${warnings}`;
  switch (verdict) {
    case "valid":
      return [`Valid${target}${withWarnings}.`, warnings ? "warning" : "success"];
    case "incomplete":
      return [`No errors found${target}${withWarnings}, but not all was checked.`, "warning"];
    case "invalid":
      return [
        `Not valid${target}: ${plural(findings.errorCount, "error")}${warnings && `, ${warnings}`}.`,
        "error",
      ];
    case "unknown":
      return [state === "running" ? "Validating…" : "This module has not been validated.", ""];
  }
}

function caveats({ validation }: ViewContext): string[] {
  const { verdict, state, result, failure } = validation;
  const sentences = [
    verdict === "invalid" &&
      !result &&
      state !== "running" &&
      "Reading the module found these. Validation may find more.",
    failure && `${result ? "The search for hazards" : "Validation"} did not finish. ${failure}`,
    ...(result?.unchecked.map((what) => `Not checked: ${what}.`) ?? []),
    result?.inferredBecause && `The environment is inferred: ${result.inferredBecause}.`,
  ];
  return sentences.filter((sentence) => typeof sentence === "string");
}

/** The verdict in a sentence, with its controls and what it does not cover. */
export function verdictSummary(context: ViewContext, links: unknown = nothing): TemplateResult {
  const [text, tone] = headline(context);
  return html`<div class="cluster"><h2 class=${tone}>${text}</h2>${validationControls(context)}${links}</div>
    ${caveats(context).map((sentence) => html`<p class="muted">${sentence}</p>`)}`;
}
