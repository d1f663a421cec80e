import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { AssemblyCheck } from "../../pkg/spirv_inspector.js";
import { engine } from "../engine/index.ts";
import { messageOf, plural } from "../ui/format.ts";
import { define } from "../ui/widget.ts";
import { findings, toDiagnostic } from "./findings.ts";
import { MAX_EDITED_BYTES } from "./index.ts";
import { assembly } from "./language.ts";
import { editorStyles } from "./styles.ts";

/** The text is checked when typing pauses for this long. */
const PAUSE_MS = 250;
const KEYS = [...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap];

export interface Edit {
  readonly text: Blob;
  /** If not, the text has a syntax error. */
  readonly assembles: boolean;
}

/**
 * `<spirv-editor>`: a module as assembly that can be changed. It has a shadow root because only
 * there does CodeMirror add its styles in a way that a content security policy allows.
 */
class Editor extends LitElement {
  static override styles = editorStyles;
  static override properties = {
    check: { state: true },
    environment: {},
    canReset: { type: Boolean },
  };

  /** A module in any form, or assembly with mistakes. It is read once. */
  declare initial: Blob;
  /** Without it, the environment is inferred. */
  declare environment: string | undefined;
  declare canReset: boolean | undefined;
  /** Called when typing pauses. */
  declare onEdit: ((edit: Edit) => void) | undefined;
  /** Called when the person moves the cursor to an instruction. */
  declare onSelect: ((instruction: number) => void) | undefined;
  declare check: AssemblyCheck | Error | undefined;

  #view: EditorView | undefined;
  #initialText = "";
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Whether `check` is of the text as it now is. */
  #isChecked = false;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // An editor that was only moved goes on.
    queueMicrotask(() => this.isConnected || this.#view?.destroy());
  }

  protected override firstUpdated(): void {
    this.#open().catch(this.#fail);
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has("environment") && this.#view) this.#check().catch(this.#fail);
  }

  readonly #fail = (cause: unknown) => {
    this.check = new Error(messageOf(cause), { cause });
  };

  async #open(): Promise<void> {
    this.#initialText = await engine.ask.editableText(this.initial, MAX_EDITED_BYTES);
    this.#view = new EditorView({
      doc: this.#initialText,
      parent: this.renderRoot.querySelector(".text") as Element,
      root: this.renderRoot as ShadowRoot,
      extensions: [
        // A carriage return in a string, as in embedded source, is part of the module.
        EditorState.lineSeparator.of("\n"),
        EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
        EditorView.contentAttributes.of({ "aria-label": "Assembly", tabindex: "0" }),
        EditorView.updateListener.of((update) => this.#onUpdate(update)),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...KEYS]),
        [
          lineNumbers(),
          highlightActiveLine(),
          highlightSpecialChars(),
          highlightSelectionMatches(),
        ],
        [history(), assembly, findings],
      ],
    });
    await this.#check();
  }

  #onUpdate({ docChanged, state, transactions }: ViewUpdate): void {
    if (docChanged) {
      this.#isChecked = false;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#publish().catch(this.#fail), PAUSE_MS);
    } else if (this.#isChecked && transactions.some((it) => it.isUserEvent("select"))) {
      const { to } = state.doc.lineAt(state.selection.main.head);
      const starts = this.check instanceof Error ? [] : (this.check?.instructionStarts ?? []);
      const instruction = starts.findLastIndex((start) => start <= to);
      if (instruction >= 0) this.onSelect?.(instruction);
    }
  }

  /** Returns `undefined` if the text has changed meanwhile. */
  async #check(): Promise<Edit | undefined> {
    const view = this.#view as EditorView;
    const { doc } = view.state;
    const text = doc.toString();
    const check = await engine.ask.checkAssembly(text, this.environment || undefined);
    if (view.state.doc !== doc) return undefined;
    this.check = check;
    this.#isChecked = true;
    view.dispatch(setDiagnostics(view.state, check.findings.map(toDiagnostic)));
    return { text: new Blob([text]), assembles: check.assembles };
  }

  async #publish(): Promise<void> {
    const edit = await this.#check();
    if (edit) this.onEdit?.(edit);
  }

  #reset(): void {
    this.#view?.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: this.#initialText },
      annotations: Transaction.userEvent.of("reset"),
    });
  }

  #showNextProblem(): void {
    this.#view?.focus();
    if (this.#view) nextDiagnostic(this.#view);
  }

  #status(): TemplateResult {
    const { check } = this;
    if (!check) return html`Opening the editor…`;
    if (check instanceof Error) return html`<span class="error">${check.message}</span>`;
    const errors = check.findings.filter(({ severity }) => severity === "error").length;
    const warnings = check.findings.length - errors;
    const [first] = check.findings;
    if (!check.assembles && first) {
      const note = "The views show the last text that assembled.";
      return html`<span class="error" title=${note}>${plural(errors, "syntax error")}:</span> ${first.message}`;
    }
    const counts = [errors && plural(errors, "error"), warnings && plural(warnings, "warning")];
    const className = errors ? "error" : warnings ? "warning" : "success";
    return html`<span class=${className}>${counts.filter(Boolean).join(", ") || "No problems"}</span>`;
  }

  override render(): TemplateResult {
    const hasFindings = !(this.check instanceof Error) && this.check?.findings.length;
    return html`<div class="bar">
        <p role="status">${this.#status()}</p>
        <button type="button" ?disabled=${!hasFindings} @click=${this.#showNextProblem}>Next problem</button>
        ${this.canReset ? html`<button type="button" @click=${this.#reset}>Reset</button>` : nothing}
      </div>
      <div class="text"></div>`;
  }
}

define("spirv-editor", Editor);
