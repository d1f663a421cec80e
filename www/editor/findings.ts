/** Shows what is wrong: underlined, and spelled out below its line. */
import { type Diagnostic, setDiagnosticsEffect } from "@codemirror/lint";
import { type Extension, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { AssemblyFinding } from "../../pkg/spirv_inspector.js";

export function toDiagnostic({ span, severity, message, code }: AssemblyFinding): Diagnostic {
  return { from: span.start, to: span.end, severity, message, source: code };
}

/** A style sheet draws them. A widget there would make browsers drop the line break while one types. */
function messagesBelowLines(diagnostics: readonly Diagnostic[], text: Text) {
  const byLine = new Map<number, Diagnostic[]>();
  for (const diagnostic of diagnostics) {
    const { from } = text.lineAt(diagnostic.from);
    byLine.set(from, [...(byLine.get(from) ?? []), diagnostic]);
  }
  const marks = [...byLine].map(([start, found]) => {
    const attributes = {
      "data-findings": found.map(({ message }) => message).join("\n"),
      "data-severity": found.some(({ severity }) => severity === "error") ? "error" : "warning",
    };
    return Decoration.line({ attributes }).range(start);
  });
  return Decoration.set(marks, true);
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
  EditorView.scrollMargins.of(() => ({ bottom: MARGIN_PIXELS })),
];
