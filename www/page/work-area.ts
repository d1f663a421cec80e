/** The element as the page sets it up, with the page's buttons and the editor. */
import { html, noChange, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type { Edit } from "../editor/editor.ts";
import { canEdit, loadEditor } from "../editor/index.ts";
import type { SpirvEventDetails } from "../element/events.ts";
import type { SpirvInspector } from "../element/inspector.ts";
import { isFramed, isPageView } from "./address/router.ts";
import { baseName } from "./files/incoming.ts";
import {
  isFollowed,
  isModule,
  type ListedFile,
  labelOf,
  sizeOf,
  withRemark,
} from "./files/workspace.ts";
import type { PageParts } from "./parts.ts";
import type { Keeper } from "./storage/keeper.ts";

type Heard<Name extends keyof SpirvEventDetails> = CustomEvent<SpirvEventDetails[Name]>;

function editedPath(path: string): string {
  return withRemark(`${path.replace(/\.(spv|spvasm)$/i, "")}.spvasm`, "edited");
}

export class WorkArea {
  readonly #page: PageParts;
  readonly #keeper: Keeper;
  readonly #changed: () => void;
  /** The one that the person has chosen in the element's header, or empty. */
  #environment = "";
  /** The last content that the element has drawn. */
  #drawn: Blob | null | undefined;

  constructor(page: PageParts, keeper: Keeper, changed: () => void) {
    this.#page = page;
    this.#keeper = keeper;
    this.#changed = changed;
  }

  get #file(): ListedFile | undefined {
    return this.#page.router.route.file;
  }

  get isOpening(): boolean {
    const { file, view } = this.#page.router.route;
    return !!file && isModule(file) && !isPageView(view) && file.content !== this.#drawn;
  }

  readonly #onLoad = ({ target }: Event) => {
    this.#drawn = (target as SpirvInspector).file;
  };

  readonly #onNavigate = ({ detail }: Heard<"spirv-navigate">) => {
    this.#page.notices.dismiss();
    this.#page.router.go(detail);
  };

  readonly #onChange = ({ detail: { split, ...settings } }: Heard<"spirv-change">) => {
    this.#keeper.split = split;
    if (this.#file) this.#page.workspace.update(this.#file, { settings });
  };

  readonly #onRebuild = ({ detail: { selection, names } }: Heard<"spirv-rebuild">) => {
    const { router, workspace } = this.#page;
    const { file, view } = router.route;
    if (!isPageView(view)) router.replace({ selection });
    if (file?.settings) workspace.update(file, { settings: { ...file.settings, names } });
  };

  readonly #onValidate = ({ target }: Event) => {
    this.#environment = (target as SpirvInspector).validate ?? "";
    this.#changed();
  };

  /** The element would go on showing the file before. */
  readonly #onError = ({ detail }: Heard<"spirv-error">) => {
    if (this.#file) this.#page.workspace.note(this.#file, { error: detail.message });
    this.#changed();
  };

  async #share(): Promise<void> {
    const { file, ...position } = this.#page.router.route;
    const { showShareDialog } = await import("./address/share-dialog.ts");
    if (file) await showShareDialog(file, position);
  }

  async #followAgain(file: ListedFile): Promise<void> {
    const permission = await (file.diskLink as FileSystemFileHandle).requestPermission();
    this.#page.workspace.update(file, { awaitsPermission: permission !== "granted" });
  }

  /** Edits a copy, so that the original stays to be compared with. */
  #edit({ key, path, content, findings, settings }: ListedFile): void {
    const { workspace, router } = this.#page;
    const file =
      workspace.files.find(({ edit }) => edit?.originalKey === key) ??
      workspace.update(workspace.add({ path: editedPath(path), content }, findings), {
        edit: { originalKey: key },
        settings,
      });
    router.go({ file, beside: "" });
  }

  #editor({ key, content, edit }: ListedFile): unknown {
    const { workspace, router, notices } = this.#page;
    if (!edit) return nothing;
    loadEditor().catch((error: Error) => notices.complain(error.message));
    const keep = ({ text, assembles }: Edit) => {
      const file = workspace.withKey(key);
      const change = assembles
        ? { content: text, findings: {}, edit: { originalKey: edit.originalKey } }
        : { edit: { ...edit, draft: text } };
      if (file) workspace.update(file, change);
    };
    const select = (instruction: number) => router.replace({ selection: `#${instruction}` });
    return keyed(
      key,
      html`<spirv-editor .initial=${edit.draft ?? content} .environment=${this.#environment} .onEdit=${keep} .onSelect=${select}></spirv-editor>`,
    );
  }

  #buttons(file: ListedFile): TemplateResult {
    const { workspace, router, notices } = this.#page;
    const button = (label: string, isOffered: unknown, run: () => void) =>
      isOffered
        ? html`<button type="button" slot="actions" @click=${run}>${label}</button>`
        : nothing;
    const following = html`<span slot="actions" class="following muted" title="It reloads when it changes">Following</span>`;
    return html`${isFollowed(file) ? following : nothing}
      ${button("Follow again", file.awaitsPermission, () => notices.attempt(() => this.#followAgain(file)))}
      ${button("What changed", workspace.predecessorOf(file), () => router.go({ view: "compare" }))}
      ${button("Edit", !isFramed && !file.edit && canEdit(sizeOf(file)), () => this.#edit(file))}
      ${button("Share", !isFramed, () => notices.attempt(() => this.#share()))}`;
  }

  /** It stays in the document while another view shows, and so keeps its module and its position. */
  render(): TemplateResult {
    const { file, view, beside, selection, entryPoint } = this.#page.router.route;
    const module = file && isModule(file) ? file : undefined;
    const isShown = module !== undefined && !isPageView(view);
    const whileShown = (value: string) => (isShown ? live(value) : noChange);
    const options = new URLSearchParams(file?.address?.query);
    return html`<div class="work-area" ?hidden=${!isShown}>
      ${module ? this.#editor(module) : nothing}
      <spirv-inspector
        height="100%"
        validate=${options.get("validate") ?? ""}
        shortcuts=${isShown ? "page" : nothing}
        views=${options.get("views") ?? nothing}
        range=${options.get("range") ?? nothing}
        highlight=${options.get("highlight") ?? nothing}
        theme=${document.documentElement.getAttribute("theme") ?? nothing}
        .file=${module?.content}
        .fileName=${module && baseName(labelOf(module))}
        .lineage=${module?.key}
        .specialization=${module?.settings?.specialization}
        .names=${module?.settings?.names}
        .split=${this.#keeper.split}
        .view=${whileShown(view)}
        .beside=${whileShown(beside)}
        .selection=${whileShown(selection)}
        .entryPoint=${whileShown(entryPoint)}
        @spirv-load=${this.#onLoad}
        @spirv-rebuild=${this.#onRebuild}
        @spirv-validate=${this.#onValidate}
        @spirv-error=${this.#onError}
        @spirv-navigate=${this.#onNavigate}
        @spirv-change=${this.#onChange}
      >${module ? this.#buttons(module) : nothing}</spirv-inspector>
    </div>`;
  }
}
