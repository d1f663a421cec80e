import { html, type TemplateResult } from "lit";
import { download } from "../ui/download.ts";
import { messageOf } from "../ui/format.ts";
import { define, Widget } from "../ui/widget.ts";
import type { ExportEntry, ViewContext } from "./view.ts";

const found = import.meta.glob<ExportEntry>("../exports/*.ts", { import: "default" });

function exportName(fileName: string, extension: string): string {
  const stem = fileName.replace(/^.*[/\\]/s, "").replace(/\.(spv|spvasm)$/i, "");
  return `${stem || "module"}${extension}`;
}

class ExportMenu extends Widget {
  static override properties = {
    context: { attribute: false },
    entries: { state: true },
    error: { state: true },
  };

  declare context: ViewContext;
  declare entries: readonly ExportEntry[] | undefined;
  declare error: string | undefined;

  async #showingErrors(work: () => Promise<void>): Promise<void> {
    this.error = undefined;
    await work().catch((error: unknown) => {
      this.error = messageOf(error);
    });
  }

  async #loadEntries(): Promise<void> {
    const entries = await Promise.all(Object.values(found).map((load) => load()));
    this.entries = entries.sort((a, b) => a.order - b.order);
  }

  async #save(entry: ExportEntry): Promise<void> {
    const { actions, fileName } = this.context;
    const content = await actions.withProgress("Exporting", () => entry.content(this.context));
    download(exportName(fileName, entry.extension), content);
    this.querySelector<HTMLElement>("[popover]")?.hidePopover();
  }

  override render(): TemplateResult {
    const item = (entry: ExportEntry) =>
      html`<button type="button" @click=${() => this.#showingErrors(() => this.#save(entry))}>
        ${entry.title} <span class="muted code">${entry.extension}</span>
      </button>`;
    return html`<button type="button" popovertarget="exports" @click=${() => this.#showingErrors(() => this.#loadEntries())}>Export</button>
      <div id="exports" class="menu" popover role="group" aria-label="Export as">
        ${this.entries?.map(item)}
        <p class="error" role="status">${this.error}</p>
      </div>`;
  }
}

define("spirv-export-menu", ExportMenu);
