import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Comparison, Diff, SectionSize } from "../../../pkg/spirv_inspector.js";
import { open, type Remote } from "../../engine/index.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { messageOf } from "../../ui/format.ts";
import { define, Widget } from "../../ui/widget.ts";
import { sizeBarStyles } from "../../views/statistics/size-bar.ts";
import { adoptStyles } from "../styles.ts";
import "./instructions.ts";
import type { CompareInstructions } from "./instructions.ts";
import { compareStyles } from "./styles.ts";
import { hostSection, partSection, sizeSection, verdict } from "./summary.ts";

interface Outcome {
  readonly comparison: Remote<Comparison>;
  readonly diff: Diff;
  readonly sizes: [SectionSize[], SectionSize[]];
  readonly ignoresDebug: boolean;
}

/** It outlasts the element. At first debug information is ignored: one added line renumbers all after it. */
let ignoresDebug = true;

/**
 * `<spirv-compare>`: what changed between two builds. It fires `spirv-reveal` to show an instruction.
 * The comparison is kept while another view shows, until `release` is called.
 */
export class CompareView extends Widget {
  static override properties = {
    earlier: { attribute: false },
    later: { attribute: false },
    names: { attribute: false },
    outcome: { state: true },
  };

  declare earlier: Blob;
  declare later: Blob;
  declare names: readonly string[];
  /** `undefined` while it is worked out. */
  declare outcome: Outcome | Error | "cancelled" | undefined;

  #life: AbortController | undefined;

  /** Stops the work, and frees its memory. */
  release(): void {
    this.#life?.abort();
    this.outcome = "cancelled";
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("earlier") || changed.has("later")) void this.#compare();
  }

  async #compare(): Promise<void> {
    this.release();
    this.#life = new AbortController();
    this.outcome = undefined;
    const { signal } = this.#life;
    const options = { ignoreDebug: ignoresDebug };
    try {
      const comparison = await open("Comparison", [this.earlier, this.later, options], signal);
      const [diff, sizes] = await Promise.all([
        comparison.ask.diff(),
        comparison.ask.sectionSizes(),
      ]);
      this.outcome = { comparison, diff, sizes, ignoresDebug: options.ignoreDebug };
    } catch (cause) {
      if (!signal.aborted) this.outcome = new Error(messageOf(cause), { cause });
    }
  }

  #debugOption(): TemplateResult {
    const toggle = () => {
      ignoresDebug = !ignoresDebug;
      void this.#compare();
    };
    return html`<label title="Names, source text, line numbers and the debug instruction sets">
      <input type="checkbox" .checked=${live(ignoresDebug)} @change=${toggle} />Ignore debug information
    </label>`;
  }

  #results({ comparison, diff, sizes, ignoresDebug }: Outcome): TemplateResult {
    const parts = diff.parts ?? [];
    const showPart = (part: number) =>
      this.querySelector<CompareInstructions>("spirv-compare-instructions")?.showPart(part);
    const instructions = html`<spirv-compare-instructions .comparison=${comparison} .names=${this.names}></spirv-compare-instructions>`;
    return html`<div class="verdict cluster">
        <p role="status">${verdict(diff, ignoresDebug)}</p>
        ${diff.identical ? nothing : this.#debugOption()}
      </div>
      ${diff.hostChanges.length > 0 ? hostSection(diff) : nothing}
      <div class="columns">
        ${diff.identical ? nothing : sizeSection(sizes)} ${parts.length > 0 ? partSection(parts, showPart) : nothing}
      </div>
      ${parts.length > 0 ? instructions : nothing}`;
  }

  override render(): TemplateResult {
    const { outcome } = this;
    if (!outcome) {
      return html`<div class="task held-back">
        <span>Comparing…</span><progress aria-label="Comparing"></progress>
        <button type="button" @click=${() => this.release()}>Cancel</button>
      </div>`;
    }
    if (outcome !== "cancelled" && !(outcome instanceof Error))
      return html`<div class="stack padded">${this.#results(outcome)}</div>`;
    const reason =
      outcome === "cancelled"
        ? "The comparison was cancelled."
        : html`<span class="error" role="alert">${outcome.message}</span>`;
    return emptyNote(
      html`${reason} <button type="button" @click=${() => this.#compare()}>Compare again</button>`,
    );
  }
}

adoptStyles(sizeBarStyles, compareStyles);
define("spirv-compare", CompareView);
