/**
 * What the element asks of a view, and gives it. Files are found by name, so adding one edits no other:
 *
 * - `www/views/<name>/tab.ts` exports a {@link Tab}. It is always downloaded, so keep it tiny.
 * - `www/views/<name>/detail.ts` exports a {@link DetailSection}.
 * - `www/exports/<name>.ts` exports an {@link ExportEntry}.
 */
import type { CSSResult } from "lit";
import type { InstructionRange, SectionSize, Validation } from "../../pkg/spirv_inspector.js";
import type { RemoteModule } from "../engine/index.ts";
import type { Outline } from "../engine/report.ts";
import type { Findings } from "./findings.ts";

/** An id with the instruction that defines it, or an instruction with its result. */
export interface Selection {
  readonly id: number | null;
  /** Counts from 0. */
  readonly instruction: number | null;
}

export interface ValidationStatus {
  /** While `running`, there is a `result` once only the hazards are left. */
  readonly state: "unasked" | "running" | "done" | "failed";
  /** `incomplete`: no error was found, but not all was checked. `unknown`: it has not been validated. */
  readonly verdict: "valid" | "invalid" | "incomplete" | "unknown";
  readonly result?: Validation;
  readonly failure?: string;
}

export interface Actions {
  selectId(id: number): void;
  selectInstruction(instruction: number): void;
  /** Also clears what `highlight` has marked. */
  clearSelection(): void;
  /** Selects an instruction and shows it in the listing. */
  reveal(instruction: number): void;
  /** Marks these instructions in the listing, in place of those marked before. */
  highlight(instructions: Iterable<number>): void;
  /** Lights these instructions in the other view, while the pointer is over them. */
  point(instructions: Iterable<number>): void;
  /** An empty `environment` is inferred. */
  validate(environment: string): void;
  cancelValidation(): void;
  /** `name` is the view's folder. Does nothing if that view is on show already, or is not offered. */
  showView(name: string): void;
  /** An index into the report's entry points, or `null` for all of them. */
  chooseEntryPoint(index: number | null): void;
  /** Makes the report again, from values by SpecId. Rejects, and changes nothing, if one is refused. */
  setSpecialization(values: Readonly<Record<string, string>>): Promise<void>;
  /** An empty name gives the id its own back. */
  rename(id: number, name: string): Promise<void>;
  /** Names work of the engine in the progress bar, which shows if it takes long. */
  withProgress<Result>(label: string, work: () => Promise<Result>): Promise<Result>;
}

export interface ViewContext {
  readonly report: Outline;
  /** Freed when the file closes, which also removes the view. */
  readonly module: RemoteModule;
  /** The input as it was given: a binary module or a text form. */
  readonly content: Blob;
  readonly sectionSizes: readonly SectionSize[];
  readonly fileName: string;
  /** The names of the views on offer. */
  readonly views: readonly string[];
  /** The one or two that are on show. */
  readonly shownViews: readonly string[];
  readonly findings: Findings;
  readonly validation: ValidationStatus;
  /** The environment that the person has chosen. Empty if it is to be inferred. */
  readonly environment: string;
  /** By view, the instruction at its top. A view opens there if it has one, and keeps it up to date. */
  readonly anchors: Map<string, number>;
  /** What the pointer is over in either view. Only a widget that calls this is drawn again as that moves. */
  pointed(): readonly InstructionRange[];
  /** A new object each time that the person selects, even the same thing. */
  readonly selection: Selection;
  /** In rising order. */
  readonly highlighted: readonly InstructionRange[];
  /** What the listing is limited to, as the `range` attribute gives them. */
  readonly range: string;
  /** An index into the report's entry points, or `null` for all of them. */
  readonly entryPoint: number | null;
  readonly specialization: Readonly<Record<string, string>>;
  /** Those that the person has given, by id. */
  readonly names: Readonly<Record<string, string>>;
  /** It is part of a module, shown as an example, and is not validated. */
  readonly isSnippet: boolean;
  readonly actions: Actions;
}

export interface View {
  /** They apply only inside the view: they are nested in a rule for its panel, which is `&`. */
  readonly styles?: CSSResult;
  /** Drawn in a column that scrolls. The DOM is kept, detached, while another view shows. */
  render(context: ViewContext): unknown;
}

export interface Tab {
  readonly title: string;
  /** Tabs stand in rising order. */
  readonly order: number;
  /** Asked once for each file, before the first paint. The default is true. */
  hasContent?(file: Pick<ViewContext, "report">): boolean;
  load(): Promise<{ default: View }>;
}

export interface DetailSection {
  /** Sections stand in rising order: problems are 5, the definition 10, operands 20, uses 70. */
  readonly order: number;
  /** They apply only inside the detail pane. */
  readonly styles?: CSSResult;
  /** A `<section>` with an `<h3>`, or `nothing`. */
  render(context: ViewContext): unknown;
}

export interface ExportEntry {
  readonly title: string;
  readonly order: number;
  /** Replaces the file's own: `.json`. */
  readonly extension: string;
  content(context: ViewContext): Promise<string | Uint8Array | Blob>;
}
