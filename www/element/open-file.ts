import type { SectionSize } from "../../pkg/spirv_inspector.js";
import { isLarge, open, preload, type RemoteModule } from "../engine/index.ts";
import { type Outline, outlineOf } from "../engine/report.ts";
import type { Source } from "./source.ts";
import { allTabs, type NamedTab } from "./tabs.ts";

type Texts = Readonly<Record<string, string>>;

/** What a person can change about a module. */
export interface Settings {
  /** Values of specialization constants, by SpecId. */
  readonly specialization: Texts;
  /** Names of their own, by the number of the id. */
  readonly names: Texts;
}

const NO_SETTINGS: Settings = { specialization: {}, names: {} };

/** A module that is open in the engine, with what its first view needs. */
export class OpenFile {
  declare readonly source: Source;
  declare readonly content: Blob;
  declare readonly isSnippet: boolean;
  declare readonly module: RemoteModule;
  declare readonly sectionSizes: readonly SectionSize[];
  /** The views that have something to show. */
  declare readonly tabs: readonly NamedTab[];
  /** Aborts when the file closes. */
  declare readonly lifetime: AbortSignal;
  declare report: Outline;
  /** Settles when its first view is drawn. */
  readonly drawn: { promise: Promise<void>; resolve(): void } = Promise.withResolvers<void>();
  readonly anchors = new Map<string, number>();
  /** The host's `lineage` when it was opened. */
  lineage: string | undefined;
  settings = NO_SETTINGS;

  #lastChange: Promise<unknown> = Promise.resolve();

  /** Rejects if the source is not SPIR-V. The module is freed when `lifetime` aborts. */
  static async open(source: Source, isSnippet: boolean, lifetime: AbortSignal): Promise<OpenFile> {
    if (isSnippet) preload();
    const content = await source.read(lifetime);
    const module = await open("Module", [content, isSnippet], lifetime);
    const [report, sectionSizes] = await Promise.all([
      outlineOf(module, isLarge(content)),
      module.ask.sectionSizes(),
    ]);
    const tabs = allTabs.filter((tab) => tab.hasContent?.({ report }) ?? true);
    const parts = { source, content, isSnippet, module, report, sectionSizes, tabs, lifetime };
    return Object.assign(new OpenFile(), parts);
  }

  /** Rejects, and changes nothing, if a value is refused. Changes take their turns. */
  change(wanted: (settings: Settings) => Partial<Settings>): Promise<void> {
    const change = this.#lastChange.then(() =>
      this.#apply({ ...this.settings, ...wanted(this.settings) }),
    );
    this.#lastChange = change.catch(() => {});
    return change;
  }

  async #apply(settings: Settings): Promise<void> {
    if (JSON.stringify(settings) === JSON.stringify(this.settings)) return;
    await applySettings(this.module, settings, this.settings);
    this.report = await outlineOf(this.module, isLarge(this.content));
    this.settings = settings;
  }
}

/** Takes a module from the settings that it has, by default none, to others. */
export async function applySettings(
  module: RemoteModule,
  { specialization, names }: Settings,
  old = NO_SETTINGS,
): Promise<void> {
  if (JSON.stringify(specialization) !== JSON.stringify(old.specialization))
    await module.change().specialize(specialization);
  const changed = Object.keys({ ...old.names, ...names }).filter(
    (id) => names[id] !== old.names[id],
  );
  await Promise.all(changed.map((id) => module.change().rename(Number(id), names[id] ?? "")));
}
