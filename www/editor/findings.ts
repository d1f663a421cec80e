/** Shows what is wrong: underlined, and spelled out below its line. */
import { type Diagnostic, linter, setDiagnosticsEffect } from "@codemirror/lint";
import { type Extension, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import type { AssemblyFinding } from "../../pkg/spirv_inspector.js";

export function toDiagnostic({ span, severity, message, code }: AssemblyFinding): Diagnostic {
  return { from: span.start, to: span.end, severity, message, source: code };
}

class Message extends WidgetType {
  readonly #diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super();
    this.#diagnostic = diagnostic;
  }

  toDOM(): HTMLElement {
    const box = document.createElement("div");
    box.className = "finding";
    box.dataset.severity = this.#diagnostic.severity;
    box.textContent = this.#diagnostic.message;
    return box;
  }
}

function messagesBelowLines(diagnostics: readonly Diagnostic[], text: Text) {
  const below = (diagnostic: Diagnostic) =>
    Decoration.widget({ widget: new Message(diagnostic), block: true, side: 1 }).range(
      text.lineAt(diagnostic.to).to,
    );
  return Decoration.set(diagnostics.map(below), true);
}

const messages = StateField.define({
  create: () => Decoration.none,
  update(shown, { effects, changes, newDoc }) {
    const set = effects.find((effect) => effect.is(setDiagnosticsEffect));
    return set ? messagesBelowLines(set.value, newDoc) : shown.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Room for the message below a line that is scrolled to. */
const MARGIN_PIXELS = 80;

export const findings: Extension = [
  messages,
  linter(null, { tooltipFilter: () => [] }),
  EditorView.scrollMargins.of(() => ({ bottom: MARGIN_PIXELS })),
];
