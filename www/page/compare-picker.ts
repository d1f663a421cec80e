import { css, html, type PropertyValues, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { until } from "lit/directives/until.js";
import { loadAnyBuild } from "../element/builds.ts";
import { emptyNote } from "../ui/blocks.ts";
import { messageOf } from "../ui/format.ts";
import { define, Widget } from "../ui/widget.ts";
import "./compare/index.ts";
import { fileChooser } from "./files/file-chooser.ts";
import { baseName } from "./files/incoming.ts";
import { readContent } from "./files/read.ts";
import { isModule, type ListedFile } from "./files/workspace.ts";
import type { PageViewContext } from "./page-views.ts";
import { adoptStyles } from "./styles.ts";

type Side = "before" | "after";
type Pair = Record<Side, ListedFile>;

/** The name without the number that tells two builds of one file apart. */
function shaderName({ path }: ListedFile): string {
  return baseName(path).replace(/ \(\d+\)$/, "");
}

/** The file on show and its namesake, or else its neighbour. The one opened first is the older. */
function likelyPair(
  modules: readonly ListedFile[],
  current: ListedFile | undefined,
): Pair | undefined {
  const one = current && isModule(current) ? current : modules[0];
  const others = modules.filter((file) => file !== one);
  if (!one) return undefined;
  const position = modules.indexOf(one);
  const other =
    others.findLast((file) => shaderName(file) === shaderName(one)) ??
    others[Math.max(0, position - 1)];
  if (!other) return undefined;
  return modules.indexOf(other) < position
    ? { before: other, after: one }
    : { before: one, after: other };
}

/** `<spirv-compare-picker>`: chooses the two files that `<spirv-compare>` shows. */
class ComparePicker extends Widget {
  static override properties = { context: { attribute: false }, pair: { state: true } };

  declare context: PageViewContext;
  declare pair: Pair | undefined;

  #modules: readonly ListedFile[] = [];

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("context")) return;
    const { files, current } = this.context;
    const old = changed.get("context");
    if (old?.files !== files) this.#modules = files.filter(isModule);
    const sides = Object.values(this.pair ?? {});
    const isOpen = sides.length > 0 && sides.every((file) => this.#modules.includes(file));
    const hasMovedOn =
      current !== undefined && current !== old?.current && !sides.includes(current);
    if (!isOpen || hasMovedOn) this.pair = likelyPair(this.#modules, current);
  }

  async #comparison(pair: Pair): Promise<TemplateResult> {
    const read = async ({ path, content }: ListedFile) => ({
      name: path,
      bytes: await readContent(await loadAnyBuild(), content),
    });
    const reveal = ({ detail }: CustomEvent<{ side: Side; selection: string }>) =>
      this.context.show({
        file: pair[detail.side],
        view: "instructions",
        selection: detail.selection,
      });
    try {
      const [before, after] = await Promise.all([read(pair.before), read(pair.after)]);
      return html`<spirv-compare class="fill" .builds=${[before, after]} @spirv-reveal=${reveal}></spirv-compare>`;
    } catch (error) {
      return emptyNote(html`<span class="error">${messageOf(error)}</span>`);
    }
  }

  #chooser(pair: Pair, side: Side, label: string): TemplateResult {
    const choose = (file: ListedFile) => {
      this.pair = { ...pair, [side]: file };
    };
    return html`<label>${label} ${fileChooser({ label, files: this.#modules, chosen: pair[side], choose })}</label>`;
  }

  override render(): TemplateResult {
    const { pair } = this;
    if (!pair) return emptyNote("Open another build of this module, and what changed shows here.");
    const swap = () => {
      this.pair = { before: pair.after, after: pair.before };
    };
    return html`<div class="toolbar view-header">
        <h2>Compare</h2>
        ${this.#chooser(pair, "before", "Before")} ${this.#chooser(pair, "after", "After")}
        <button type="button" @click=${swap}>Swap</button>
      </div>
      ${guard([pair], () => until(this.#comparison(pair)))}`;
  }
}

adoptStyles(css`
  spirv-compare-picker > .toolbar select { min-width: 0; max-width: 26em; }
`);
define("spirv-compare-picker", ComparePicker);
