import { css, html, nothing } from "lit";
import type { Uniformity, UniformityCause } from "../../../pkg/spirv_inspector.js";
import type { DetailSection, ViewContext } from "../../element/view.ts";
import { instructionLink } from "../../ui/links.ts";

const VALUES: Record<Uniformity, string> = {
  uniform: "The value is the same in the whole draw or dispatch.",
  workgroup: "The value is the same within a workgroup.",
  subgroup: "The value is the same only within a subgroup.",
  quad: "The value is the same only within a quad.",
  divergent: "The value may differ in each invocation.",
};

const BLOCKS: Record<Uniformity, string> = {
  uniform: "All invocations run its block, or none.",
  workgroup: "A whole workgroup runs its block, or none of it.",
  subgroup: "Only whole subgroups run its block, but maybe not all of them.",
  quad: "Only whole quads run its block, but maybe not all of them.",
  divergent: "Any invocation may skip its block.",
};

const styles = css`
  .causes { display: grid; grid-template-columns: auto minmax(0, 1fr); align-items: baseline; gap: 0.15em 0.6em; margin: 0 0 0.4em; padding-left: 0.7em; border-left: 2px solid var(--border); overflow-wrap: anywhere; }
  .causes li { display: contents; }
  .causes .link { text-align: right; }
`;

function verdict(
  context: ViewContext,
  words: Record<Uniformity, string>,
  found: UniformityCause | null,
): unknown {
  if (!found) return nothing;
  const causes = found.causes.map(
    ({ instruction, message }) =>
      html`<li>${instructionLink(context, instruction)}<span class="muted">${message}</span></li>`,
  );
  return html`<p>${words[found.across]}</p>
    ${causes.length > 0 ? html`<ol class="causes" aria-label="Why">${causes}</ol>` : nothing}`;
}

export default {
  order: 60,
  styles,
  render(context) {
    const { instruction } = context.selection;
    const isInFunction = context.report.functions.some(
      (found) =>
        instruction !== null &&
        found.instruction < instruction &&
        instruction < found.instruction + found.instructionCount,
    );
    if (instruction === null || !isInFunction) return nothing;
    const found = context.module.peek.explainUniformity(instruction);
    if (!found?.value && !found?.control) return nothing;
    return html`<section>
      <h3>Uniformity</h3>
      ${verdict(context, VALUES, found.value)}${verdict(context, BLOCKS, found.control)}
    </section>`;
  },
} satisfies DetailSection;
