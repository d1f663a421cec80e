import { css, html, type PropertyValues, type TemplateResult } from "lit";
import { emptyNote } from "../../ui/blocks.ts";
import { define, Widget } from "../../ui/widget.ts";
import { fileChooser } from "../files/file-chooser.ts";
import { isModule, type ListedFile, labelOf } from "../files/workspace.ts";
import type { PageViewContext } from "../page-views.ts";
import { adoptStyles } from "../styles.ts";
import { validityMark } from "../validity.ts";
import "./index.ts";
import type { CompareView } from "./index.ts";
import { likelyPair, type Pair } from "./pairs.ts";
import { SIDES, type Side } from "./sides.ts";

/** `<spirv-compare-picker>`: chooses the two files that `<spirv-compare>` shows. */
class ComparePicker extends Widget {
  static override properties = { context: { attribute: false }, pair: { state: true } };

  declare context: PageViewContext;
  declare pair: Pair | undefined;

  #builds: readonly ListedFile[] = [];
  #stopListening: (() => void) | undefined;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("context")) this.#follow(changed.get("context"));
    const { pair, context } = this;
    if (!pair || !changed.has("pair")) return;
    context.check(Object.values(pair).filter(({ findings }) => !findings.summary));
    this.#stopListening ??= context.workspace.onChange(() => this.#releaseIfClosed());
  }

  /** It runs also while another view shows, so that closing a file frees its comparison at once. */
  #releaseIfClosed(): void {
    const { workspace } = this.context;
    if (SIDES.every((side) => workspace.withKey(this.pair?.[side].key))) return;
    this.querySelector<CompareView>("spirv-compare")?.release();
    this.pair = undefined;
    this.#stopListening?.();
    this.#stopListening = undefined;
  }

  /** The pair stands until one of its files is rebuilt or closed, or the person turns to another. */
  #follow(old: PageViewContext | undefined): void {
    const { workspace, files, current } = this.context;
    if (old?.files !== files)
      this.#builds = [...files.filter(isModule), ...workspace.earlierBuilds];
    const sides = Object.values(this.pair ?? {});
    const latest = sides.map(({ key }) => workspace.withKey(key));
    const [before, after] = SIDES.map((side) => workspace.withKey(this.pair?.[side].key));
    const hasMovedOn = current && current.key !== old?.current?.key && !latest.includes(current);
    if (!before || !after || hasMovedOn) this.pair = likelyPair(workspace, current);
    else if (!sides.every((file) => latest.includes(file))) {
      // What was the previous build is now the one before that.
      const followed = this.pair?.before.buildsAgo === 1 && before.path === after.path;
      this.pair = { before: (followed && workspace.predecessorOf(after)) || before, after };
    }
  }

  #chooser(pair: Pair, side: Side, label: string): TemplateResult {
    const file = pair[side];
    const choose = (chosen: ListedFile) => {
      this.pair = { ...pair, [side]: chosen };
    };
    return html`<span class="cluster">
      <label>${label} ${fileChooser({ label, files: this.#builds, chosen: file, choose })}</label>
      ${validityMark(file.findings.summary, () => this.context.show({ file, view: "problems" }))}
    </span>`;
  }

  override render(): TemplateResult {
    const { pair } = this;
    if (!pair) return emptyNote("Open another build of this module, and what changed shows here.");
    const swap = () => {
      this.pair = { before: pair.after, after: pair.before };
    };
    const reveal = ({
      detail: { side, selection },
    }: CustomEvent<{ side: Side; selection: string }>) =>
      this.context.show({ file: pair[side], view: "instructions", selection });
    return html`<div class="toolbar view-header">
        <h2>Compare</h2>
        ${this.#chooser(pair, "before", "Before")} ${this.#chooser(pair, "after", "After")}
        <button type="button" @click=${swap}>Swap</button>
      </div>
      <spirv-compare
        class="fill"
        .earlier=${pair.before.content}
        .later=${pair.after.content}
        .names=${SIDES.map((side) => labelOf(pair[side]))}
        @spirv-reveal=${reveal}
      ></spirv-compare>`;
  }
}

adoptStyles(css`
  spirv-compare-picker > .toolbar :is(.cluster, label) { min-width: 0; max-width: 100%; }
  spirv-compare-picker > .toolbar select { min-width: 0; max-width: 22em; }
`);
define("spirv-compare-picker", ComparePicker);
