import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Edit } from "../editor/editor.ts";
import { loadEditor } from "../editor/index.ts";
import { failureNote } from "../ui/pane.ts";
import type { SpirvInspector } from "./inspector.ts";
import type { Loader } from "./loader.ts";
import type { Source } from "./source.ts";

/** The editor of an `editable` viewer. What is typed in it is opened as a new build. */
export class Playground {
  readonly #host: SpirvInspector;
  readonly #loader: Loader;
  /** The module that the page's author gave. */
  #original: Blob | undefined;
  #loading: Promise<void> | undefined;
  #failure: unknown;

  constructor(host: SpirvInspector, loader: Loader) {
    this.#host = host;
    this.#loader = loader;
  }

  readonly #open = ({ text, assembles }: Edit) => {
    const name = this.#loader.file?.source.name ?? "";
    const source: Source = { name, waitsUntilSeen: false, isEdit: true, read: async () => text };
    if (assembles) this.#loader.load(source);
  };

  readonly #select = (instruction: number) => {
    this.#host.selection = `#${instruction}`;
  };

  render(): unknown {
    const { file, source } = this.#loader;
    if (!source?.isEdit || !this.#original) this.#original = file?.content;
    if (!this.#host.editable || !this.#original) return nothing;
    const editor = html`<spirv-editor canReset .initial=${this.#original} .environment=${this.#host.validate} .onEdit=${this.#open} .onSelect=${this.#select}></spirv-editor>`;
    this.#loading ??= loadEditor().catch((error: unknown) => {
      this.#failure = failureNote(error);
      this.#host.requestUpdate();
    });
    return this.#failure ?? keyed(this.#original, editor);
  }
}
