/** Colours and completion for SPIR-V assembly. */
import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { Decoration, type EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { engine } from "../engine/index.ts";

/** Each group is named for its colour in the theme. */
const TOKEN =
  /(?<comment>;.*)|(?<string>"(?:[^"\\]|\\.)*"?)|(?<id>%\w+)|(?<opcode>Op[A-Z]\w*)|(?<number>!?[-+]?\d[\w.+-]*)|(?<enumerant>[A-Za-z_]\w*)/g;
const WORD = /%?\w*/;

const tokens = new MatchDecorator({
  regexp: TOKEN,
  decoration: ({ groups = {} }) =>
    Decoration.mark({ class: Object.keys(groups).find((role) => groups[role]) ?? "" }),
});

const colours = ViewPlugin.define(
  (view: EditorView) => ({
    decorations: tokens.createDeco(view),
    update(update) {
      this.decorations = tokens.updateDeco(update, this.decorations);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

async function complete(context: CompletionContext) {
  const word = context.matchBefore(WORD);
  if (!word || (word.text === "" && !context.explicit)) return null;
  const { state, pos } = context;
  const found = await engine.ask.completions(state.sliceDoc(0, word.from), state.sliceDoc(pos));
  // After a whole word, Enter starts a new line.
  const isWhole = (text: string) => !context.explicit && found.some(({ label }) => label === text);
  if (isWhole(word.text)) return null;
  const validFor = (text: string) => WORD.exec(text)?.[0] === text && !isWhole(text);
  return { from: word.from, options: found, validFor };
}

export const assembly: Extension = [
  colours,
  autocompletion({ override: [complete], icons: false }),
];
