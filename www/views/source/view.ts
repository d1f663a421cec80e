import { css, html, nothing, type TemplateResult } from "lit";
import type { SourceFile } from "../../../pkg/spirv_inspector.js";
import type { View } from "../../element/view.ts";
import { facts } from "../../ui/blocks.ts";
import { remembered } from "../../ui/remembered.ts";
import "./source.ts";
import { sourceTextStyles } from "./text.ts";

const DEBUG_FLAGS = [
  ["glslang", "-g, or -gVS for scopes too"],
  ["glslc, slangc, clspv, clang", "-g"],
  ["dxc", "-Zi, or -fspv-debug=vulkan-with-source for scopes too"],
] as const;

const styles = css`
  ${sourceTextStyles}
  spirv-source { container-type: inline-size; }
  .toolbar select { flex: 0 1 auto; max-width: min(26em, 100%); text-overflow: ellipsis; }
  .toolbar input { flex: 1 1 8em; min-width: 0; max-width: 20em; }
  .file-name { min-width: 0; overflow-wrap: anywhere; }
  .note { flex: none; padding: 0.35em 0.6em; border-bottom: 1px solid var(--border); }

  spirv-list { --row-height: round(up, 1.55em, 1px); }
  .panes > :first-child { flex: 3 1 21em; min-width: 0; }
  .panes > spirv-table { flex: 1 1 14em; border-top: 1px solid var(--border); }
  td.line { color: var(--muted); -webkit-user-select: none; user-select: none; }
  td.text { white-space: pre; }
  .remark { margin-left: 1.5em; -webkit-user-select: none; user-select: none; }
  .cost {
    display: block;
    min-width: 3.5em;
    padding: 0 0.3em;
    border-radius: 2px;
    background: linear-gradient(to left, light-dark(#f7cd86, #6b4a12) var(--heat), transparent 0);
    -webkit-user-select: none; user-select: none;
  }

  @container (width > 72em) {
    .panes { flex-direction: row; }
    .panes > spirv-table { flex: 2 1 14em; border-top: 0; border-left: 1px solid var(--border); }
  }
`;

/** A file that is only named, with no text and no line that is referred to, has nothing to show. */
const filesWithRows = remembered(
  (files: SourceFile[]) => new Map([...files.entries()].filter(([, file]) => file.rowCount > 0)),
);

function howToGetSource(): TemplateResult {
  return html`<section class="padded">
    <p>This module has no source text and no line numbers. To get them, compile with:</p>
    ${facts(DEBUG_FLAGS)}
  </section>`;
}

export default {
  styles,
  render(context) {
    const answer = context.module.peek.sourceFiles();
    if (!answer) return nothing;
    const files = filesWithRows(answer);
    if (files.size === 0) return howToGetSource();
    return html`<spirv-source class="fill" .context=${context} .files=${files}></spirv-source>`;
  },
} satisfies View;
