import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { engine, inOwnThread, isLarge } from "../../engine/index.ts";
import { emptyNote } from "../../ui/blocks.ts";
import { copyButton } from "../../ui/copy-button.ts";
import { messageOf } from "../../ui/format.ts";
import { table } from "../../ui/table.ts";
import { define, Widget } from "../../ui/widget.ts";
import { fileChooser } from "../files/file-chooser.ts";
import { isModule, type ListedFile } from "../files/workspace.ts";
import type { PageViewContext } from "../page-views.ts";
import { adoptStyles } from "../styles.ts";
import { validityMark } from "../validity.ts";
import { byStage } from "../vocabulary.ts";
import {
  type Candidate,
  candidatesIn,
  firstChoice,
  type Group,
  likelyPipelines,
  withCandidate,
} from "./groups.ts";
import type { ShownPipeline } from "./links.ts";
import { pipelineSections } from "./sections.ts";
import { pipelineStyles } from "./styles.ts";

/** `<spirv-pipeline>`: entry points of the open files, matched as the stages of one pipeline. */
class PipelineView extends Widget {
  static override properties = {
    context: { attribute: false },
    chosen: { state: true },
    outcome: { state: true },
  };

  declare context: PageViewContext;
  declare chosen: readonly Candidate[] | undefined;
  /** `undefined` while it is worked out. */
  declare outcome: ShownPipeline | Error | undefined;

  /** The open files that have an entry point. */
  #modules: readonly ListedFile[] = [];
  #groups: readonly Group[] = [];
  #groupName: string | undefined;
  /** The group's entry points, and those of the modules that the person added. */
  #candidates: readonly Candidate[] = [];

  /** The files as they were when the choice last followed them. */
  #followed: Pick<PageViewContext, "files" | "current"> | undefined;
  #inspecting: AbortController | undefined;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("context")) this.#follow();
    if (changed.has("chosen")) void this.#inspect(this.chosen ?? []);
  }

  /** The person's choice stands, through rebuilds and new stages, until they turn to another file. */
  #follow(): void {
    const { files, current, isBusy } = this.context;
    // A new build has no stages until it has been examined.
    if (isBusy && files.some((file) => isModule(file) && !file.findings.summary)) return;
    const old = this.#followed;
    this.#followed = { files, current };
    if (old?.files !== files) {
      this.#modules = files.filter((file) => candidatesIn(file).length > 0);
      this.#groups = likelyPipelines(this.#modules);
    }
    const groupOf = (key: string | undefined) =>
      this.#groups.find((group) => group.files.some((file) => file.key === key));
    const offered = new Set(this.#candidates.map(({ file }) => file.key));
    const hasMovedOn = current && current.key !== old?.current?.key && !offered.has(current.key);
    const shown = this.#groups.find(({ name }) => name === this.#groupName);
    const group = shown ?? [...offered].map(groupOf).find(Boolean);
    if (group && !hasMovedOn) this.#refresh(group, offered);
    else {
      const largest = this.#groups.find(({ files }) => files.length > 1) ?? this.#groups[0];
      this.#showGroup(groupOf(current?.key) ?? largest);
    }
  }

  /** Puts new builds in the position of the old, and offers the stages that have joined the group. */
  #refresh(group: Group, offered: ReadonlySet<string>): void {
    const files = this.#modules.filter((it) => offered.has(it.key) || group.files.includes(it));
    const before = new Set(this.#candidates.map(({ file }) => file));
    this.#groupName = group.name;
    if (files.length === before.size && files.every((file) => before.has(file))) return;
    const wasChosen = ({ file, index }: Candidate) =>
      this.chosen?.some((old) => old.file.key === file.key && old.index === index);
    this.#candidates = files.flatMap(candidatesIn).sort(byStage);
    this.chosen = firstChoice([
      ...this.#candidates.filter(wasChosen),
      ...this.#candidates.filter(({ file }) => !offered.has(file.key)),
    ]);
  }

  #showGroup(group: Group | undefined): void {
    const { current } = this.context;
    this.#groupName = group?.name;
    this.#candidates = group?.files.flatMap(candidatesIn).sort(byStage) ?? [];
    this.chosen = firstChoice([
      ...this.#candidates.filter(({ file }) => file === current),
      ...this.#candidates.filter(({ file }) => file !== current),
    ]);
  }

  #add(file: ListedFile): void {
    const listed = this.#candidates.filter((candidate) => candidate.file === file);
    const added = listed.length > 0 ? listed : candidatesIn(file);
    this.#candidates = [...new Set([...this.#candidates, ...added])].sort(byStage);
    this.chosen = firstChoice(added).reduce(withCandidate, this.chosen ?? []);
  }

  #toggle(candidate: Candidate): void {
    const chosen = this.chosen ?? [];
    this.chosen = chosen.includes(candidate)
      ? chosen.filter((other) => other !== candidate)
      : withCandidate(chosen, candidate);
  }

  async #inspect(chosen: readonly Candidate[]): Promise<void> {
    this.#inspecting?.abort();
    this.#inspecting = new AbortController();
    this.outcome = undefined;
    if (chosen.length === 0) return;
    const files = [...new Set(chosen.map(({ file }) => file))];
    const entryPoints = files.map((file) =>
      chosen.filter((candidate) => candidate.file === file).map(({ index }) => index),
    );
    const inputs = files.map(({ content }) => content);
    const inspect = ({ ask }: typeof engine) => ask.inspectPipeline(inputs, { entryPoints });
    try {
      const { signal } = this.#inspecting;
      const pipeline = await (inputs.some(isLarge)
        ? inOwnThread(signal, inspect)
        : inspect(engine));
      if (chosen === this.chosen) this.outcome = { pipeline, files, show: this.context.show };
    } catch (cause) {
      if (chosen === this.chosen) this.outcome = new Error(messageOf(cause), { cause });
    }
  }

  #groupChooser(): unknown {
    if (this.#groups.length < 2) return nothing;
    const choose = (event: Event) =>
      this.#showGroup(this.#groups[(event.target as HTMLSelectElement).selectedIndex]);
    const options = () =>
      this.#groups.map(
        ({ name }) => html`<option .selected=${live(name === this.#groupName)}>${name}</option>`,
      );
    return html`<select aria-label="Pipeline" @change=${choose}>${guard([this.#groups, this.#groupName], options)}</select>`;
  }

  #stageTable(): TemplateResult {
    const chosen = new Set(this.chosen);
    const tick = (candidate: Candidate) =>
      html`<label><input type="checkbox" .checked=${live(chosen.has(candidate))} @change=${() => this.#toggle(candidate)} />${candidate.executionModel}</label>`;
    const filterText = ({ executionModel, name, file }: Candidate) =>
      `${executionModel} ${name} ${file.path}`;
    return table({
      label: "Stages",
      rows: this.#candidates,
      columns: [
        { title: "Stage", cell: tick },
        { title: "Entry point", cell: ({ name }) => html`<code>${name}</code>` },
        {
          title: "File",
          cell: ({ file }) =>
            html`<button type="button" class="link" @click=${() => this.context.show({ file })}>${file.path}</button>`,
        },
        {
          title: "Validity",
          cell: ({ file }) =>
            validityMark(file.findings.summary, () =>
              this.context.show({ file, view: "problems" }),
            ),
        },
      ],
      filterText,
    });
  }

  #body(): TemplateResult {
    const { outcome } = this;
    if (!this.chosen?.length) return emptyNote("Tick the stages of the pipeline.");
    if (outcome instanceof Error)
      return emptyNote(html`<span class="error">${outcome.message}</span>`);
    if (outcome) return pipelineSections(outcome);
    const cancel = () => this.#inspecting?.abort(new Error("Matching the stages was cancelled."));
    return html`<div class="cluster held-back">
      <progress aria-label="Matching the stages"></progress>
      <button type="button" @click=${cancel}>Cancel</button>
    </div>`;
  }

  override render(): TemplateResult {
    if (this.#modules.length === 0 && this.context.isBusy) return html``;
    if (this.#modules.length === 0)
      return emptyNote("No open module has a Vulkan stage. Open the stages of a pipeline.");
    const { outcome } = this;
    const add = fileChooser({
      label: "Add a stage",
      files: this.#modules,
      chosen: undefined,
      choose: (file) => this.#add(file),
    });
    return html`<div class="toolbar view-header">
        <h2>Pipeline</h2>
        ${this.#groupChooser()} ${this.#modules.length > new Set(this.#candidates.map(({ file }) => file)).size ? add : nothing}
        ${outcome && "pipeline" in outcome ? copyButton("Copy as C", () => outcome.pipeline.code) : nothing}
      </div>
      <div class="stack padded">${this.#stageTable()}${this.#body()}</div>`;
  }
}

adoptStyles(pipelineStyles);
define("spirv-pipeline", PipelineView);
