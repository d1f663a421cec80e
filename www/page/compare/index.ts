import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { Comparison, type Diff, type SectionSize } from "../../../pkg/spirv_inspector.js";
import { afterPaint } from "../../element/progress.ts";
import { guarded, loadWasm, withGuardedMethods } from "../../element/wasm.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { messageOf } from "../../ui/format.ts";
import { define, Widget } from "../../ui/widget.ts";
import { sizeBarStyles } from "../../views/statistics/size-bar.ts";
import { adoptStyles } from "../styles.ts";
import "./instructions.ts";
import type { CompareInstructions } from "./instructions.ts";
import { compareStyles } from "./styles.ts";
import { hostSection, partSection, sizeSection, verdict } from "./summary.ts";

interface Build {
  readonly name: string;
  readonly bytes: Uint8Array;
}

interface Outcome {
  readonly comparison: Comparison;
  readonly diff: Diff;
  readonly sizes: [SectionSize[], SectionSize[]];
  readonly ignoresDebug: boolean;
}

/** It outlasts the element. At first debug information is ignored: one added line renumbers all after it. */
let ignoresDebug = true;

/** `<spirv-compare>`: what changed between two builds. It fires `spirv-reveal` to show an instruction. */
class CompareView extends Widget {
  static override properties = {
    builds: { attribute: false },
    outcome: { state: true },
    isBusy: { state: true },
  };

  declare builds: readonly [before: Build, after: Build];
  declare outcome: Outcome | Error | undefined;
  declare isBusy: boolean;

  /** A comparison that is waiting to start gives way to any later request. */
  #requests = 0;

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) void this.#compare();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#requests += 1;
    this.#replace(undefined);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("builds")) return;
    this.#replace(undefined);
    void this.#compare();
  }

  #replace(outcome: Outcome | Error | undefined): void {
    if (this.outcome && "comparison" in this.outcome) this.outcome.comparison.free();
    this.outcome = outcome;
  }

  async #compare(): Promise<void> {
    const [before, after] = this.builds;
    const request = ++this.#requests;
    this.isBusy = true;
    try {
      await Promise.all([loadWasm(), afterPaint()]);
      if (request !== this.#requests || !this.isConnected) return;
      this.#replace(undefined);
      const open = () => new Comparison(before.bytes, after.bytes, { ignoreDebug: ignoresDebug });
      const comparison = withGuardedMethods(guarded(open), (error) => this.#replace(error));
      this.outcome = {
        comparison,
        diff: comparison.diff(),
        sizes: comparison.sectionSizes(),
        ignoresDebug,
      };
    } catch (cause) {
      this.#replace(new Error(messageOf(cause), { cause }));
    }
    this.isBusy = false;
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
    const names = this.builds.map(({ name }) => name);
    const instructions = html`<spirv-compare-instructions .comparison=${comparison} .names=${names}></spirv-compare-instructions>`;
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
    if (outcome instanceof Error)
      return emptyNote(html`<span class="error" role="alert">${outcome.message}</span>`);
    const progress = html`<div class="task held-back"><span>Comparing…</span><progress aria-label="Comparing"></progress></div>`;
    return html`<div class="stack padded" aria-busy=${this.isBusy}>${outcome ? this.#results(outcome) : nothing}</div>
      ${this.isBusy ? progress : nothing}`;
  }
}

adoptStyles(sizeBarStyles, compareStyles);
define("spirv-compare", CompareView);
