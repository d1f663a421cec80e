import type { Report, SectionSize } from "../../pkg/spirv_inspector.js";
import { open, type RemoteModule } from "../engine/index.ts";
import type { Source } from "./source.ts";
import { allTabs, type NamedTab } from "./tabs.ts";

/** A module that is open in the engine, with what its first view needs. */
export class OpenFile {
  declare readonly source: Source;
  declare readonly content: Blob;
  declare readonly module: RemoteModule;
  declare readonly sectionSizes: readonly SectionSize[];
  /** The views that have something to show. */
  declare readonly tabs: readonly NamedTab[];
  declare report: Report;
  specialization: Readonly<Record<string, string>> = {};

  /** Rejects if the source is not SPIR-V. The module is freed when `lifetime` aborts. */
  static async open(source: Source, lifetime: AbortSignal): Promise<OpenFile> {
    const content = await source.read(lifetime);
    const module = await open("Module", [content], lifetime);
    const [report, sectionSizes] = await Promise.all([
      module.ask.report(),
      module.ask.sectionSizes(),
    ]);
    const tabs = allTabs.filter((tab) => tab.hasContent?.({ report }) ?? true);
    return Object.assign(new OpenFile(), { source, content, module, report, sectionSizes, tabs });
  }

  async specialize(specialization: Readonly<Record<string, string>>): Promise<void> {
    this.report = await this.module.change().specialize(specialization);
    this.specialization = specialization;
  }
}
