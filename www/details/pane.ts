import { css, html, nothing, unsafeCSS } from "lit";
import { ref } from "lit/directives/ref.js";
import type { DetailSection, Selection, View, ViewContext } from "../element/view.ts";
import { apart } from "../ui/pane.ts";
import { remembered } from "../ui/remembered.ts";
import { definition, operands } from "./definition.ts";
import { uses } from "./uses.ts";

const fromViews = import.meta.glob<DetailSection>("../views/*/detail.ts", {
  eager: true,
  import: "default",
});
const sections = [definition, operands, uses, ...Object.values(fromViews)].sort(
  (a, b) => a.order - b.order,
);

const styles = css`
  .stack { gap: 1em; padding-top: 0.6em; }
  /* Under two views, the pane is wide and low. */
  @container frame (width >= 62em) {
    .is-split & > .stack { display: block; columns: 24em; column-gap: 2em; padding-right: 3.5em; }
    .is-split & section { margin-bottom: 1em; break-inside: avoid; }
    .is-split & .box { margin-right: 0; }
  }
  .close { position: absolute; top: 0.85em; right: 0.9em; }
  .meaning, spirv-rename { margin-left: 0.5em; }
  .link.marked { background: none; box-shadow: none; font-weight: 600; }
  h3 { color: var(--muted); font-size: 0.85em; letter-spacing: 0.04em; text-transform: uppercase; }
  .box { max-height: 14em; margin-right: 2.7em; padding: 0.5em 0.7em; border-radius: var(--radius); background: var(--surface); overflow: auto; overflow-wrap: anywhere; white-space: pre-wrap; }
  spirv-list { max-height: 20em; }
  ${unsafeCSS(sections.map((section) => section.styles?.cssText ?? "").join("\n"))}
`;

function title({ module, selection: { id, instruction } }: ViewContext): string {
  return id === null ? `#${instruction}` : `%${module.peek.idName(id)}`;
}

/** Lit calls a reference again only when it is another function, so this runs once for each selection. */
const scrollToTop = remembered(
  (_: Selection) => (content?: Element) =>
    queueMicrotask(() => content?.parentElement?.scrollTo(0, 0)),
);

/** Everything about the selection. Other views add sections with a `detail.ts`. */
export default {
  styles,
  render(context) {
    if (context.selection.id === null && context.selection.instruction === null) return nothing;
    return html`<div class="stack padded" ${ref(scrollToTop(context.selection))}>
      <h2 class="visually-hidden">${title(context)}</h2>
      <button type="button" class="close" aria-label="Close details" title="Close (Esc)" @click=${() => context.actions.clearSelection()}>✕</button>
      ${sections.map((section) => apart(() => section.render(context)))}
    </div>`;
  },
} satisfies View;
