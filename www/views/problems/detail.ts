import { css, html, nothing } from "lit";
import type { Diagnostic } from "../../../pkg/spirv_inspector.js";
import type { DetailSection } from "../../element/view.ts";
import { findingNotes, severityWord } from "../../ui/finding.ts";

const styles = css`
  .finding { padding-left: 0.7em; border-left: 3px solid var(--warning); overflow-wrap: anywhere; }
  .finding:has(> p > .error) { border-color: var(--error); }
`;

/** What is wrong with the selected instruction. */
export default {
  order: 5,
  styles,
  render(context) {
    const { instruction } = context.selection;
    const findings = instruction === null ? [] : context.findings.at(instruction);
    if (findings.length === 0) return nothing;
    const item = (finding: Diagnostic) =>
      html`<div class="finding">
        <p>${severityWord(finding)} ${finding.message} <code class="muted">${finding.code}</code></p>
        ${findingNotes(context, finding)}
      </div>`;
    return html`<section><h3>Problems</h3>${findings.map(item)}</section>`;
  },
} satisfies DetailSection;
