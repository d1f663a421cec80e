import { html, nothing } from "lit";
import { plural } from "../ui/format.ts";
import type { Summary } from "./scan/findings.ts";

const VALIDITY: Record<Summary["validity"], { text: string; className: string }> = {
  valid: { text: "Valid", className: "success" },
  invalid: { text: "Invalid", className: "error" },
  incomplete: { text: "Not fully checked", className: "warning" },
};

/** `Invalid, 2 errors, 1 hazard`. */
export function validityText({ validity, errorCount, warningCount, hazardCount }: Summary): string {
  const counts = { error: errorCount, hazard: hazardCount, warning: warningCount - hazardCount };
  const found = Object.entries(counts).flatMap(([noun, count]) =>
    count ? plural(count, noun) : [],
  );
  return [VALIDITY[validity].text, ...found].join(", ");
}

export function validityClass({ validity, firstProblems }: Summary): string {
  return validity === "valid" && firstProblems.length > 0
    ? "warning"
    : VALIDITY[validity].className;
}

export function validityDetails(summary: Summary): string {
  return [`${validityText(summary)} (${summary.environment})`, ...summary.firstProblems].join("\n");
}

/** The verdict on a module, which leads to its problems if it has any. */
export function validityMark(summary: Summary | undefined, showProblems: () => void): unknown {
  if (!summary) return nothing;
  const text = html`<span class=${validityClass(summary)} title=${validityDetails(summary)}>${validityText(summary)}</span>`;
  if (summary.firstProblems.length === 0) return text;
  return html`<button type="button" class="link" @click=${showProblems}>${text}</button>`;
}
