import { css, html, nothing, type TemplateResult } from "lit";
import type { SourceFrame } from "../../../pkg/spirv_inspector.js";
import type { DetailSection, ViewContext } from "../../element/view.ts";
import { oncePerModule } from "../../ui/once-per-module.ts";
import { pickedFrames, shortPlace } from "./places.ts";
import { sourceText, sourceTextStyles } from "./text.ts";

const styles = css`
  ${sourceTextStyles}
  .source-frame { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.25em; overflow-wrap: anywhere; }
  .source-frame .box { max-height: none; white-space: normal; }
`;

const hasSource = oncePerModule((module) => module.hasSource());

function frame(context: ViewContext, place: SourceFrame, isCaller: boolean): TemplateResult {
  const { module, selection, actions, views } = context;
  const title = shortPlace(place.fileName, place.line) + (place.column ? `:${place.column}` : "");
  const show = () => {
    pickedFrames.set(selection, place);
    actions.showView("source");
  };
  const link = views.includes("source")
    ? html`<button type="button" class="link code" title=${place.fileName} @click=${show}>${title}</button>`
    : html`<code title=${place.fileName}>${title}</code>`;
  const owner = place.function === null ? nothing : html` in <code>${place.function}</code>`;
  const row = module.sourceRow(place.file, place.row);
  return html`<div class="source-frame">
    <p>${isCaller ? "Inlined at " : ""}${link}${owner}</p>
    ${row.spans?.length ? html`<p class="box">${sourceText(row)}</p>` : nothing}
  </div>`;
}

export default {
  order: 15,
  styles,
  hasContent: ({ module, selection }) => selection.instruction !== null && hasSource(module),
  render(context) {
    const { instruction } = context.selection;
    const frames = instruction === null ? [] : context.module.sourceFrames(instruction);
    if (frames.length === 0) return nothing;
    return html`<section><h3>Source</h3>${frames.map((place, depth) => frame(context, place, depth > 0))}</section>`;
  },
} satisfies DetailSection;
