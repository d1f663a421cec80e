import { css, html, nothing } from "lit";
import type { ReferenceEntry } from "../../../pkg/spirv_inspector.js";
import type { DetailSection } from "../../element/view.ts";
import { alternativeStyles } from "../requirements/needs.ts";
import { entryFacts } from "./entry.ts";

const styles = css`
  .grammar summary { min-height: 24px; line-height: 24px; cursor: pointer; overflow-wrap: anywhere; }
  ${alternativeStyles}
`;

/** The last entry says the most: `BuiltIn FragCoord` more than `OpDecorate`. */
function entry(it: ReferenceEntry, index: number, all: readonly ReferenceEntry[]) {
  return html`<details .open=${index === all.length - 1}>
    <summary><code>${it.grammar.name}</code></summary>${entryFacts(it)}
  </details>`;
}

/** The selected instruction's opcode and enumerants, as the Reference view has them. */
export default {
  order: 80,
  styles,
  render({ module, selection: { instruction } }) {
    const entries = instruction === null ? [] : (module.peek.referenceEntries(instruction) ?? []);
    if (entries.length === 0) return nothing;
    return html`<section class="grammar"><h3>Reference</h3>${entries.map(entry)}</section>`;
  },
} satisfies DetailSection;
