import { css, html, type TemplateResult } from "lit";
import type { View, ViewContext } from "../../element/view.ts";
import { facts } from "../../ui/blocks.ts";
import { formatCount, plural } from "../../ui/format.ts";
import { problems } from "./problems.ts";

const styles = css`
  .stack { max-width: 80em; }
  .problems { display: grid; gap: 0.4em; padding: 0; list-style: none; overflow-wrap: anywhere; }
`;

function moduleFacts({ report }: ViewContext): TemplateResult {
  const { version, generator, bound, byteOrder } = report.header;
  const contents = [
    plural(report.instructionCount, "instruction"),
    plural(report.functions.length, "function"),
    plural(report.types.length, "type"),
    plural(report.constants.length, "constant"),
    plural(report.variables.length, "global variable"),
  ];
  return html`<section>
    <h2>Module</h2>
    ${facts([
      ["Format", `SPIR-V ${version}, ${byteOrder}-endian`],
      ["Generator", generator],
      ["Id bound", formatCount(bound)],
      ["Contents", contents.join(", ")],
    ])}
  </section>`;
}

export default {
  styles,
  render: (context) =>
    html`<div class="stack padded">${problems(context)}${moduleFacts(context)}</div>`,
} satisfies View;
