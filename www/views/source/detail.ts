import { css, html, nothing, type TemplateResult } from "lit";
import type { SourceFrame } from "../../../pkg/spirv_inspector.js";
import type { DetailSection, ViewContext } from "../../element/view.ts";
import { pickedFrames, shortLocation } from "./locations.ts";
import { sourceText, sourceTextStyles } from "./text.ts";

const styles = css`
  ${sourceTextStyles}
  .source-frame { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.25em; overflow-wrap: anywhere; }
  .source-frame .box { max-height: none; white-space: normal; }
`;

function frame(context: ViewContext, location: SourceFrame, isCaller: boolean): TemplateResult {
  const { module, selection, actions, views } = context;
  const title =
    shortLocation(location.fileName, location.line) +
    (location.column ? `:${location.column}` : "");
  const show = () => {
    pickedFrames.set(selection, location);
    actions.showView("source");
  };
  const link = views.includes("source")
    ? html`<button type="button" class="link code" title=${location.fileName} @click=${show}>${title}</button>`
    : html`<code title=${location.fileName}>${title}</code>`;
  const owner = location.function === null ? nothing : html` in <code>${location.function}</code>`;
  const row = module.peek.sourceRow(location.file, location.row);
  return html`<div class="source-frame">
    <p>${isCaller ? "Inlined at " : ""}${link}${owner}</p>
    ${row?.spans?.length ? html`<p class="box">${sourceText(row)}</p>` : nothing}
  </div>`;
}

export default {
  order: 15,
  styles,
  render(context) {
    const { module, selection } = context;
    if (selection.instruction === null || !module.peek.hasSource()) return nothing;
    const frames = module.peek.sourceFrames(selection.instruction) ?? [];
    if (frames.length === 0) return nothing;
    return html`<section><h3>Source</h3>${frames.map((location, depth) => frame(context, location, depth > 0))}</section>`;
  },
} satisfies DetailSection;
