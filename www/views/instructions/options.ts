import { html, type TemplateResult } from "lit";
import { FoldLevel, IdLabel } from "../../../pkg/spirv_inspector.js";

/** How the person wants the listing drawn. */
export interface ListingOptions {
  readonly ids: IdLabel;
  readonly inlineConstants: boolean;
  readonly rawWords: boolean;
  readonly outline: boolean;
}

export const defaultOptions: ListingOptions = {
  ids: IdLabel.Name,
  inlineConstants: false,
  rawWords: false,
  outline: false,
};

const ID_STYLES = [
  ["Names", IdLabel.Name],
  ["Numbers", IdLabel.Number],
  ["Both", IdLabel.Both],
] as const;

const FOLD_LEVELS = [
  ["Fold all blocks", FoldLevel.Blocks],
  ["Fold all functions", FoldLevel.Functions],
  ["Fold all sections", FoldLevel.Sections],
  ["Unfold all", FoldLevel.Nothing],
] as const;

export function optionControls(
  options: ListingOptions,
  change: (options: ListingOptions) => void,
): TemplateResult {
  const toggle = (option: "inlineConstants" | "rawWords" | "outline", label: string) =>
    html`<button
      type="button"
      aria-pressed=${options[option]}
      @click=${() => change({ ...options, [option]: !options[option] })}
    >${label}</button>`;
  const chooseIds = (event: Event) =>
    change({ ...options, ids: Number((event.target as HTMLSelectElement).value) });
  return html`<select aria-label="Show ids as" title="Show ids as" @change=${chooseIds}>
      ${ID_STYLES.map(([label, style]) => html`<option value=${style} ?selected=${style === options.ids}>${label}</option>`)}
    </select>
    ${toggle("inlineConstants", "Inline constants")}${toggle("rawWords", "Raw words")}${toggle("outline", "Outline")}`;
}

export function foldMenu(foldAll: (level: FoldLevel) => void): TemplateResult {
  const item = ([label, level]: (typeof FOLD_LEVELS)[number]) =>
    html`<button type="button" popovertarget="folds" popovertargetaction="hide" @click=${() => foldAll(level)}>${label}</button>`;
  return html`<button type="button" popovertarget="folds">Fold</button>
    <div id="folds" class="menu" popover role="group" aria-label="Fold">${FOLD_LEVELS.map(item)}</div>`;
}
