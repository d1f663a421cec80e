import type { PropertyValues } from "lit";
import type { InstructionRange } from "../../pkg/spirv_inspector.js";
import { loadFullBuild } from "./builds.ts";
import { entryPointKey, findEntryPoint } from "./entry-points.ts";
import { fire, type SpirvEventDetails } from "./events.ts";
import type { SpirvInspector } from "./inspector.ts";
import type { OpenFile } from "./open-file.ts";
import { afterPaint, type Progress } from "./progress.ts";
import { type NamedTab, tabsNamed } from "./tabs.ts";
import type { Actions, Selection, ViewContext } from "./view.ts";

function rangesOf(instructions: Iterable<number>): InstructionRange[] {
  const ranges: InstructionRange[] = [];
  for (const index of Uint32Array.from(instructions).sort()) {
    const last = ranges.at(-1);
    if (last && index <= last.end) last.end = index + 1;
    else ranges.push({ start: index, end: index + 1 });
  }
  return ranges;
}

/** Where the person is in one open file: the element's attributes resolved, and the ways to move. */
export class Navigation implements Actions {
  readonly file: OpenFile;
  readonly #host: SpirvInspector;
  readonly #progress: Progress;
  #selection: Selection;
  #highlighted: readonly InstructionRange[];

  constructor(host: SpirvInspector, progress: Progress, file: OpenFile) {
    this.file = file;
    this.#host = host;
    this.#progress = progress;
    this.#selection = file.module.locate(host.selection ?? "");
    this.#highlighted = file.module.placeRanges(host.highlight ?? "");
  }

  get tabs(): readonly NamedTab[] {
    return tabsNamed(this.#host.views ?? "", this.file.tabs);
  }

  /** The tab that `view` names, or else the first. */
  get tab(): NamedTab {
    const { tabs } = this;
    return (
      tabs.find(({ name }) => name === this.#host.view?.toLowerCase()) ?? (tabs[0] as NamedTab)
    );
  }

  get hasSelection(): boolean {
    return this.#selection.id !== null || this.#selection.instruction !== null;
  }

  get context(): ViewContext {
    const { report, module, bytes, name, specialization, isLite } = this.file;
    return {
      report,
      module,
      bytes,
      specialization,
      isLite,
      fileName: this.#host.fileName || name,
      views: this.tabs.map((tab) => tab.name),
      selection: this.#selection,
      highlighted: this.#highlighted,
      range: this.#host.range ?? "",
      entryPoint: findEntryPoint(report, this.#host.entryPoint ?? ""),
      actions: this,
    };
  }

  follow(changed: PropertyValues<SpirvInspector>): void {
    const { module } = this.file;
    if (changed.has("selection")) this.#selection = module.locate(this.#host.selection ?? "");
    if (changed.has("highlight"))
      this.#highlighted = module.placeRanges(this.#host.highlight ?? "");
  }

  #go(change: Partial<SpirvEventDetails["spirv-navigate"]>): void {
    const host = this.#host;
    const here = {
      view: this.tab.name,
      selection: host.selection ?? "",
      entryPoint: host.entryPoint ?? "",
    };
    const there = { ...here, ...change };
    Object.assign(host, change);
    // Selecting the same thing again still brings it into sight.
    if (change.selection !== undefined) this.#selection = { ...this.#selection };
    host.requestUpdate();
    if (JSON.stringify(there) !== JSON.stringify(here)) fire(host, "spirv-navigate", there);
  }

  #ifOffered(view: string): { view?: string } {
    return this.tabs.some(({ name }) => name === view) ? { view } : {};
  }

  // Views hand these on as callbacks, so they are bound.
  readonly selectId = (id: number) => this.#go({ selection: `%${id}` });
  readonly selectInstruction = (instruction: number) => this.#go({ selection: `#${instruction}` });
  readonly clearSelection = () => this.#go({ selection: "" });
  readonly showView = (name: string) => this.#go(this.#ifOffered(name));

  readonly reveal = (instruction: number) =>
    this.#go({ selection: `#${instruction}`, ...this.#ifOffered("instructions") });

  readonly chooseEntryPoint = (index: number | null) =>
    this.#go({ entryPoint: entryPointKey(this.file.report, index) });

  readonly highlight = (instructions: Iterable<number>) => {
    this.#highlighted = rangesOf(instructions);
    this.#host.requestUpdate();
  };

  readonly setSpecialization = (values: Readonly<Record<string, string>>) => {
    this.file.specialize(values);
    this.#host.requestUpdate();
  };

  readonly loadFullBuild = async () => {
    await loadFullBuild();
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    return this.context;
  };

  readonly withProgress = <Result>(label: string, work: () => Result | Promise<Result>) =>
    this.#progress.during(label, () => afterPaint().then(work));
}
