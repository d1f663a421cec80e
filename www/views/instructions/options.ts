import { html, nothing, type TemplateResult } from "lit";
import type { FoldLevel, IdLabel } from "../../../pkg/spirv_inspector.js";
import { divergenceSwitch } from "../../ui/divergence.ts";

/** How the person wants the listing drawn. */
export interface ListingOptions {
  readonly ids: IdLabel;
  readonly inlineConstants: boolean;
  readonly rawWords: boolean;
  readonly hideDebug: boolean;
  readonly sourceLines: boolean;
  readonly outline: boolean;
}

export const defaultOptions: ListingOptions = {
  ids: "name",
  inlineConstants: false,
  rawWords: false,
  hideDebug: false,
  sourceLines: false,
  outline: false,
};

const ID_STYLES = [
  ["Names", "name"],
  ["Numbers", "number"],
  ["Both", "both"],
] as const;

const FOLD_LEVELS = [
  ["Fold all blocks", "blocks"],
  ["Fold all functions", "functions"],
  ["Fold all sections", "sections"],
  ["Unfold all", "nothing"],
] as const;

export function optionControls(
  options: ListingOptions,
  hasSource: boolean,
  change: (options: ListingOptions) => void,
): TemplateResult {
  const toggle = (option: Exclude<keyof ListingOptions, "ids">, label: string) =>
    html`<button
      type="button"
      aria-pressed=${options[option]}
      @click=${() => change({ ...options, [option]: !options[option] })}
    >${label}</button>`;
  const chooseIds = (event: Event) =>
    change({ ...options, ids: (event.target as HTMLSelectElement).value as IdLabel });
  return html`<select aria-label="Show ids as" title="Show ids as" @change=${chooseIds}>
      ${ID_STYLES.map(([label, style]) => html`<option value=${style} ?selected=${style === options.ids}>${label}</option>`)}
    </select>
    ${toggle("inlineConstants", "Inline constants")}${toggle("rawWords", "Raw words")}
    ${toggle("hideDebug", "Hide debug")}${hasSource ? toggle("sourceLines", "Source lines") : nothing}
    ${toggle("outline", "Outline")}${divergenceSwitch()}`;
}

export function foldMenu(foldAll: (level: FoldLevel) => void): TemplateResult {
  const item = ([label, level]: (typeof FOLD_LEVELS)[number]) =>
    html`<button type="button" popovertarget="folds" popovertargetaction="hide" @click=${() => foldAll(level)}>${label}</button>`;
  return html`<button type="button" popovertarget="folds">Fold</button>
    <div id="folds" class="menu" popover role="group" aria-label="Fold">${FOLD_LEVELS.map(item)}</div>`;
}
