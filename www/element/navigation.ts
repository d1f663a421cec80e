import type { PropertyValues } from "lit";
import type { InstructionRange } from "../../pkg/spirv_inspector.js";
import { isMissingAnswers, Watched } from "../engine/watched.ts";
import { rangesOf } from "../ui/ranges.ts";
import { entryPointKey, findEntryPoint } from "./entry-points.ts";
import { fire, type SpirvEventDetails } from "./events.ts";
import type { SpirvInspector } from "./inspector.ts";
import type { OpenFile } from "./open-file.ts";
import { type NamedTab, tabsNamed } from "./tabs.ts";
import { Validator } from "./validator.ts";
import type { Actions, Selection, ViewContext } from "./view.ts";

const NO_SELECTION: Selection = { id: null, instruction: null };
const SPLIT = { least: 0.2, usual: 0.5, most: 0.8 };
/** What opens beside a view unless the person chooses: the first of these that is free. */
const COMPANIONS = ["instructions", "code", "source"];

/** Takes them from the element's properties. They may be meant for another module, so one that is refused is left out. */
export async function takeSettings(
  host: Pick<SpirvInspector, "specialization" | "names">,
  file: OpenFile,
  changed?: PropertyValues<SpirvInspector>,
): Promise<void> {
  for (const name of ["specialization", "names"] as const) {
    if (changed?.has(name) ?? true)
      await file.change(() => ({ [name]: host[name] ?? {} })).catch(console.warn);
  }
}

/** Where the person is in one open file: the element's attributes resolved, and the ways to move. */
export class Navigation implements Actions {
  readonly file: OpenFile;
  /** The label of the work that the engine is doing for the person. */
  readonly task = new Watched<string | undefined>(undefined);
  readonly #host: SpirvInspector;
  readonly #validator: Validator;
  readonly #pointed = new Watched<readonly InstructionRange[]>([]);
  #fileName = "";
  /** These two are resolved by the engine, when a view first asks after their attribute has changed. */
  #selection: Selection | undefined;
  #highlighted: readonly InstructionRange[] | undefined;

  constructor(host: SpirvInspector, file: OpenFile) {
    this.file = file;
    this.#host = host;
    this.#validator = new Validator(file, {
      changed: () => host.requestUpdate(),
      finished: ({ valid, environment, unchecked }, { all: diagnostics }) =>
        fire(host, "spirv-validate", { valid, environment, unchecked, diagnostics }),
    });
  }

  get tabs(): readonly NamedTab[] {
    return tabsNamed(
      this.#host.views || (this.file.isSnippet ? "instructions" : ""),
      this.file.tabs,
    );
  }

  /** The tab that `view` names, or else the first. */
  get tab(): NamedTab {
    return this.#tabNamed(this.#host.view) ?? (this.tabs[0] as NamedTab);
  }

  /** The second view, if there is one. */
  get beside(): NamedTab | undefined {
    const tab = this.#tabNamed(this.#host.beside);
    return tab === this.tab ? undefined : tab;
  }

  /** The first view's share of the width. */
  get split(): number {
    return Math.min(SPLIT.most, Math.max(SPLIT.least, this.#host.split || SPLIT.usual));
  }

  get hasSelection(): boolean {
    return Boolean(this.#host.selection?.trim());
  }

  get hasHighlight(): boolean {
    return !this.#host.highlight && Boolean(this.#highlighted?.length);
  }

  /** Call while drawing: it may have to wait for the engine. */
  get context(): ViewContext {
    const { report, module, content, sectionSizes, settings, anchors, isSnippet } = this.file;
    const { selection: selected, highlight } = this.#host;
    const selection = this.#selection ?? {
      ...NO_SELECTION,
      ...(selected ? module.peek.locate(selected) : {}),
    };
    const highlighted =
      this.#highlighted ?? (highlight ? module.peek.targetRanges(highlight) : []) ?? [];
    if (!isMissingAnswers()) [this.#selection, this.#highlighted] = [selection, highlighted];
    return {
      report,
      module,
      content,
      sectionSizes,
      ...settings,
      isSnippet,
      anchors,
      selection,
      highlighted,
      pointed: () => this.#pointed.get(),
      findings: this.#validator.findings,
      validation: this.#validator.status,
      environment: this.#host.validate ?? "",
      fileName: this.#fileName,
      views: this.tabs.map((tab) => tab.name),
      shownViews: [this.tab.name, this.beside?.name ?? []].flat(),
      range: this.#host.range ?? "",
      entryPoint: findEntryPoint(report, this.#host.entryPoint ?? ""),
      actions: this,
    };
  }

  showName(fileName: string | null | undefined): void {
    this.#fileName = fileName || this.file.source.name;
  }

  follow(changed: PropertyValues<SpirvInspector>): void {
    if (changed.has("selection")) this.#selection = undefined;
    if (changed.has("highlight")) this.#highlighted = undefined;
    if (changed.has("specialization") || changed.has("names"))
      void takeSettings(this.#host, this.file, changed).then(() => this.#host.requestUpdate());
    this.#validator.follow(this.file.isSnippet ? undefined : (this.#host.validate ?? undefined));
  }

  #tabNamed(name: string | null | undefined): NamedTab | undefined {
    return this.tabs.find((tab) => tab.name === name?.toLowerCase());
  }

  #go(change: Partial<SpirvEventDetails["spirv-navigate"]>): void {
    const host = this.#host;
    const here = {
      view: this.tab.name,
      beside: host.beside ?? "",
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

  #announceSettings(): void {
    this.#host.requestUpdate();
    fire(this.#host, "spirv-change", {
      ...this.file.settings,
      split: this.split,
    });
  }

  /** A narrow viewer hides the second view. */
  #isBeside(view: string): boolean {
    const pane = this.#host.shadowRoot?.getElementById("beside");
    return view === this.beside?.name && pane?.checkVisibility() === true;
  }

  #changeToShow(view: string): { view?: string } {
    return this.#tabNamed(view) && !this.#isBeside(view) ? { view } : {};
  }

  // Views hand these on as callbacks, so they are bound.
  readonly selectId = (id: number) => this.#go({ selection: `%${id}` });
  readonly selectInstruction = (instruction: number) => this.#go({ selection: `#${instruction}` });
  readonly showView = (name: string) => this.#go(this.#changeToShow(name));

  readonly clearSelection = () => {
    this.#highlighted = undefined;
    this.#go({ selection: "" });
  };

  readonly reveal = (instruction: number) =>
    this.#go({ selection: `#${instruction}`, ...this.#changeToShow("instructions") });

  /** Makes it the first view. If it is the second, the two change sides. */
  readonly chooseView = (view: string) =>
    this.#go(this.#isBeside(view) ? { view, beside: this.tab.name } : { view });

  /** An empty name closes the second view. */
  readonly showBeside = (beside: string) => {
    if (beside !== this.tab.name) this.#go({ beside });
    else if (this.beside) this.#go({ view: this.beside.name, beside });
  };

  readonly toggleBeside = () => {
    const free = [...COMPANIONS, ...this.tabs.map(({ name }) => name)].find(
      (name) => name !== this.tab.name && this.#tabNamed(name),
    );
    this.showBeside(this.beside ? "" : (free ?? ""));
  };

  readonly setSplit = (split: number) => {
    this.#host.split = Math.max(SPLIT.least, Math.min(SPLIT.most, split));
    this.#announceSettings();
  };

  readonly chooseEntryPoint = (index: number | null) =>
    this.#go({ entryPoint: entryPointKey(this.file.report, index) });

  readonly highlight = (instructions: Iterable<number>) => {
    this.#highlighted = rangesOf(instructions);
    this.#host.requestUpdate();
  };

  readonly point = (instructions: Iterable<number>) => {
    const ranges = this.beside ? rangesOf(instructions) : [];
    if (ranges.length > 0 || this.#pointed.get().length > 0) this.#pointed.set(ranges);
  };

  readonly validate = (environment: string) => {
    this.#validator.reset();
    this.#host.validate = environment;
    this.#host.requestUpdate();
  };

  readonly cancelValidation = () => this.#validator.cancel();

  readonly setSpecialization = async (values: Readonly<Record<string, string>>) => {
    await this.withProgress("Specializing", () =>
      this.file.change(() => ({ specialization: values })),
    );
    this.#announceSettings();
  };

  readonly rename = async (id: number, name: string) => {
    await this.file.change(({ names: { [id]: _, ...others } }) => ({
      names: name ? { ...others, [id]: name } : others,
    }));
    // The selection may have been given by the old name.
    if (this.#selection?.id === id) this.selectId(id);
    this.#announceSettings();
  };

  readonly withProgress = <Result>(label: string, work: () => Promise<Result>) => {
    this.task.set(label);
    return work().finally(() => this.task.set(undefined));
  };
}
