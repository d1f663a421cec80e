/**
 * What the element asks of a view, and gives it. Files are found by name, so adding one edits no other:
 *
 * - `www/views/<name>/tab.ts` exports a {@link Tab}. It is always downloaded, so keep it tiny.
 * - `www/views/<name>/detail.ts` exports a {@link DetailSection}.
 * - `www/exports/<name>.ts` exports an {@link ExportEntry}.
 */
import type { CSSResult, TemplateResult } from "lit";
import type { InstructionRange, Module, Report } from "../../pkg/spirv_inspector.js";

/** An id with the instruction that defines it, or an instruction with its result. */
export interface Selection {
  readonly id: number | null;
  /** Counts from 0. */
  readonly instruction: number | null;
}

export interface Actions {
  selectId(id: number): void;
  selectInstruction(instruction: number): void;
  clearSelection(): void;
  /** Selects an instruction and shows it in the listing. */
  reveal(instruction: number): void;
  /** Marks these instructions in the listing, in place of those marked before. */
  highlight(instructions: Iterable<number>): void;
  /** `name` is the view's folder. Does nothing if that view is not offered. */
  showView(name: string): void;
  /** An index into the report's entry points, or `null` for all of them. */
  chooseEntryPoint(index: number | null): void;
  /** Makes the report again, from values by SpecId. Throws, and changes nothing, if one is refused. */
  setSpecialization(values: Readonly<Record<string, string>>): void;
  /** Gives the context that views get from then on, in which `isLite` is false. */
  loadFullBuild(): Promise<ViewContext>;
  /** Runs work that may block the page, with a progress bar if it takes long. */
  withProgress<Result>(label: string, work: () => Result | Promise<Result>): Promise<Result>;
}

export interface ViewContext {
  readonly report: Report;
  /** Freed when the file closes, which also removes the view. */
  readonly module: Module;
  /** True while `module` has only the lite build's methods: the report's and the listing's. */
  readonly isLite: boolean;
  /** The input as it was given: a binary module or a text form. */
  readonly bytes: Uint8Array;
  readonly fileName: string;
  /** The names of the views on offer. */
  readonly views: readonly string[];
  /** A new object each time that the person selects, even the same thing. */
  readonly selection: Selection;
  /** In rising order. */
  readonly highlighted: readonly InstructionRange[];
  /** The places that the listing is limited to, as the `range` attribute gives them. */
  readonly range: string;
  /** An index into the report's entry points, or `null` for all of them. */
  readonly entryPoint: number | null;
  readonly specialization: Readonly<Record<string, string>>;
  readonly actions: Actions;
}

export interface View {
  /** They apply only inside the view: they are nested in a rule for its panel, which is `&`. */
  readonly styles?: CSSResult;
  /** Drawn in a column that scrolls. The DOM is kept, detached, while another view shows. */
  render(context: ViewContext): TemplateResult;
}

export interface Tab {
  readonly title: string;
  /** Tabs stand in rising order. */
  readonly order: number;
  /** Without this, the view is not drawn until the full build of the wasm has loaded. */
  readonly worksInLite?: boolean;
  /** Asked once for each file, before the first paint and of either build. The default is true. */
  hasContent?(file: Pick<ViewContext, "report" | "module">): boolean;
  load(): Promise<{ default: View }>;
}

export interface DetailSection {
  /** Sections stand in rising order: the definition is 10, operands 20, uses 70. */
  readonly order: number;
  /** Without this, the section is not drawn until the full build of the wasm has loaded. */
  readonly worksInLite?: boolean;
  /** Asked of either build. False leaves the section out, and spares loading the full build for it. */
  hasContent?(context: ViewContext): boolean;
  /** They apply only inside the detail pane. */
  readonly styles?: CSSResult;
  /** A `<section>` with an `<h3>`, or `nothing`. */
  render(context: ViewContext): unknown;
}

export interface ExportEntry {
  readonly title: string;
  readonly order: number;
  /** Takes the place of the file's own: `.json`. */
  readonly extension: string;
  content(context: ViewContext): string | Uint8Array | Blob;
}
