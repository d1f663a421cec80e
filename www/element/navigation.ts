import type { PropertyValues } from "lit";
import type { InstructionRange } from "../../pkg/spirv_inspector.js";
import { isMissingAnswers, Watched } from "../engine/watched.ts";
import { entryPointKey, findEntryPoint } from "./entry-points.ts";
import { fire, type SpirvEventDetails } from "./events.ts";
import type { SpirvInspector } from "./inspector.ts";
import type { OpenFile } from "./open-file.ts";
import { type NamedTab, tabsNamed } from "./tabs.ts";
import type { Actions, Selection, ViewContext } from "./view.ts";

const NO_SELECTION: Selection = { id: null, instruction: null };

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
  /** The label of the work that the engine is doing for the person. */
  readonly task = new Watched<string | undefined>(undefined);
  #fileName: string;
  /** These two are resolved by the engine, when a view first asks after their attribute has changed. */
  #selection: Selection | undefined;
  #highlighted: readonly InstructionRange[] | undefined;

  constructor(host: SpirvInspector, file: OpenFile) {
    this.file = file;
    this.#host = host;
    this.#fileName = host.fileName || file.source.name;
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

  /** Call while drawing: it may have to wait for the engine. */
  get context(): ViewContext {
    const { report, module, content, sectionSizes, specialization } = this.file;
    const { selection: selected, highlight } = this.#host;
    const selection = this.#selection ?? {
      ...NO_SELECTION,
      ...(selected ? module.peek.locate(selected) : {}),
    };
    const highlighted =
      this.#highlighted ?? (highlight ? module.peek.placeRanges(highlight) : []) ?? [];
    if (!isMissingAnswers()) [this.#selection, this.#highlighted] = [selection, highlighted];
    return {
      report,
      module,
      content,
      sectionSizes,
      specialization,
      selection,
      highlighted,
      fileName: this.#fileName,
      views: this.tabs.map((tab) => tab.name),
      range: this.#host.range ?? "",
      entryPoint: findEntryPoint(report, this.#host.entryPoint ?? ""),
      actions: this,
    };
  }

  get hasSelection(): boolean {
    return Boolean(this.#host.selection?.trim());
  }

  /** `isCurrent` is false while the attributes describe a file that has yet to replace this one. */
  follow(changed: PropertyValues<SpirvInspector>, isCurrent: boolean): void {
    if (isCurrent) this.#fileName = this.#host.fileName || this.file.source.name;
    if (changed.has("selection")) this.#selection = undefined;
    if (changed.has("highlight")) this.#highlighted = undefined;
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
    if (change.selection !== undefined) this.#selection = undefined;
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

  readonly setSpecialization = async (values: Readonly<Record<string, string>>) => {
    await this.withProgress("Specializing", () => this.file.specialize(values));
    this.#host.requestUpdate();
  };

  readonly withProgress = <Result>(label: string, work: () => Promise<Result>) => {
    this.task.set(label);
    return work().finally(() => this.task.set(undefined));
  };
}
