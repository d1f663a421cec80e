import type { Report, SectionSize } from "../../pkg/spirv_inspector.js";
import { open, type RemoteModule } from "../engine/index.ts";
import type { Source } from "./source.ts";
import { allTabs, type NamedTab } from "./tabs.ts";

type Specialization = Readonly<Record<string, string>>;

/** A module that is open in the engine, with what its first view needs. */
export class OpenFile {
  declare readonly source: Source;
  declare readonly content: Blob;
  declare readonly module: RemoteModule;
  declare readonly sectionSizes: readonly SectionSize[];
  /** The views that have something to show. */
  declare readonly tabs: readonly NamedTab[];
  declare report: Report;
  /** Aborts when the file closes. */
  declare readonly lifetime: AbortSignal;
  /** Settles when its first view is drawn. */
  readonly drawn = Promise.withResolvers<void>();
  readonly anchors = new Map<string, number>();
  specialization: Specialization = {};

  /** Rejects if the source is not SPIR-V. The module is freed when `lifetime` aborts. */
  static async open(source: Source, lifetime: AbortSignal): Promise<OpenFile> {
    const content = await source.read(lifetime);
    const module = await open("Module", [content], lifetime);
    const [report, sectionSizes] = await Promise.all([
      module.ask.report(),
      module.ask.sectionSizes(),
    ]);
    const tabs = allTabs.filter((tab) => tab.hasContent?.({ report }) ?? true);
    return Object.assign(new OpenFile(), {
      source,
      content,
      module,
      report,
      sectionSizes,
      tabs,
      lifetime,
    });
  }

  /** For values that come from outside, which may be meant for another module: if refused, they are left out. */
  async trySpecializing(values: Specialization | null | undefined): Promise<void> {
    if (JSON.stringify(values ?? {}) === JSON.stringify(this.specialization)) return;
    await this.specialize(values ?? {}).catch(console.warn);
  }

  async specialize(specialization: Specialization): Promise<void> {
    this.report = await this.module.change().specialize(specialization);
    this.specialization = specialization;
  }
}
