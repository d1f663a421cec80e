import { css, html, type TemplateResult } from "lit";
import type { SourceRow, SourceSpan } from "../../../pkg/spirv_inspector.js";

export const sourceTextStyles = css`
  .source-text { tab-size: 4; unicode-bidi: isolate; }
  .source-text .comment { color: var(--muted); unicode-bidi: isolate; }
  .source-text .keyword { color: var(--opcode); }
`;

/** A line of source in colour. It needs `sourceTextStyles`. */
export function sourceText({ spans, isCutOff }: SourceRow): TemplateResult {
  const span = ({ role, text }: SourceSpan) => html`<span class=${role}>${text}</span>`;
  return html`<code class="source-text">${spans?.map(span)}${isCutOff ? "…" : ""}</code>`;
}
