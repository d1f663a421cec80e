import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Diagnostic } from "../../../pkg/spirv_inspector.js";
import { isError } from "../../element/findings.ts";
import type { ViewContext } from "../../element/view.ts";
import { engine } from "../../engine/index.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { copyButton } from "../../ui/copy-button.ts";
import { findingLocation, findingNotes, severityWord } from "../../ui/finding.ts";
import { formatCount, plural } from "../../ui/format.ts";
import { tokens } from "../../ui/tokens.ts";
import { define, Widget } from "../../ui/widget.ts";
import { verdictSummary } from "./summary.ts";
import { findingText } from "./text.ts";

/** A rule lists this many findings at first, and more in these steps, so no list is slow to draw. */
const LISTED = { first: 5, step: 100 };

/** `<spirv-problems>`: the findings, grouped by rule, errors first. */
class Problems extends Widget {
  static override properties = { context: { attribute: false }, query: { state: true } };

  declare context: ViewContext;
  query = "";

  /** By rule, where the person has asked for more. */
  readonly #listed = new Map<string, number>();

  #matching(): readonly Diagnostic[] {
    const { all } = this.context.findings;
    const words = this.query.toLowerCase().match(/\S+/g);
    if (!words) return all;
    return all.filter((finding) => {
      const text = findingText(finding).toLowerCase();
      return words.every((word) => text.includes(word));
    });
  }

  #item(finding: Diagnostic): TemplateResult {
    const { context } = this;
    const { module, report, selection, actions } = context;
    const { instruction } = finding;
    const hasRow = instruction !== null && instruction <= report.instructionCount;
    const select = ({ target }: Event) => {
      const isPlainClick = !(target as Element).closest("button") && !String(getSelection());
      if (hasRow && isPlainClick) actions.selectInstruction(instruction);
    };
    return html`<li
      class=${hasRow && instruction === selection.instruction ? "selected" : ""}
      @click=${select}
      @pointerenter=${() => actions.point(hasRow ? [instruction] : [])}
      @pointerleave=${() => actions.point([])}
    >
      <p>${finding.message}</p>
      <p class="where"><span>${findingLocation(context, finding)}</span> ${hasRow ? tokens(context, module.peek.tokens(instruction), [finding]) : nothing}</p>
      ${findingNotes(context, finding)}
    </li>`;
  }

  #group(code: string, findings: readonly Diagnostic[]): TemplateResult {
    const listed = this.#listed.get(code) ?? LISTED.first;
    const rest = findings.length - listed;
    const listMore = () => {
      this.#listed.set(code, listed + LISTED.step);
      this.requestUpdate();
    };
    const summaries = engine.isAtHand("ruleSummaries") ? engine.peek.ruleSummaries() : undefined;
    const more = rest > LISTED.step ? `${LISTED.step} of ${formatCount(rest)}` : rest;
    return html`<details open>
      <summary>${severityWord(findings[0] as Diagnostic)} <code>${code}</code> <span class="badge">${formatCount(findings.length)}</span> <span class="muted">${summaries?.[code]}</span></summary>
      <ul>${findings.slice(0, listed).map((finding) => this.#item(finding))}</ul>
      ${rest > 0 ? html`<button type="button" class="more" @click=${listMore}>Show ${more} more</button>` : nothing}
    </details>`;
  }

  #toolbar(shown: readonly Diagnostic[]): unknown {
    const { all } = this.context.findings;
    if (all.length === 0) return nothing;
    const type = (event: Event) => {
      this.query = (event.target as HTMLInputElement).value;
    };
    return html`<div class="cluster">
      <input type="search" aria-label="Filter problems" placeholder="Filter problems" spellcheck="false" .value=${this.query} @input=${type} />
      ${copyButton("Copy", () => `${shown.map(findingText).join("\n\n")}\n`)}
      <span class="muted" role="status">${this.query ? `${formatCount(shown.length)} of ` : ""}${plural(all.length, "problem")}</span>
    </div>`;
  }

  override render(): TemplateResult {
    const shown = this.#matching().toSorted((a, b) => Number(isError(b)) - Number(isError(a)));
    const groups = Map.groupBy(shown, ({ code }) => code);
    return html`<section class="padded">
      ${verdictSummary(this.context)}${this.#toolbar(shown)}
      ${[...groups].map(([code, findings]) => keyed(code, this.#group(code, findings)))}
      ${this.query && shown.length === 0 ? emptyNote("Nothing matches the filter.") : nothing}
    </section>`;
  }
}

define("spirv-problems", Problems);
