import { css, html, type TemplateResult } from "lit";
import type { Declaration } from "../../../pkg/spirv_inspector.js";
import type { View, ViewContext } from "../../element/view.ts";
import { facts } from "../../ui/blocks.ts";
import { formatCount, plural } from "../../ui/format.ts";
import { requirementsSummary } from "../requirements/summary.ts";
import { sizeBar, sizeBarStyles } from "../statistics/size-bar.ts";
import { entryPoints } from "./entry-points.ts";
import { problems } from "./problems.ts";
import { resources } from "./resources.ts";
import { section, viewLink } from "./section.ts";

const NAMES_SHOWN = 24;

const styles = css`
  ${sizeBarStyles}
  @container (width > 84em) {
    .stack { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1.5em 2.2em; align-items: start; }
    .whole-width { grid-column: 1 / -1; }
  }
  .title { align-items: baseline; column-gap: 1.2em; }
  spirv-list { max-height: 22em; }
  .needs { overflow-wrap: anywhere; }
  .location { margin-left: 0.6em; white-space: nowrap; }
  .problems { display: grid; gap: 0.4em; padding: 0; list-style: none; overflow-wrap: anywhere; }
`;

function needs(context: ViewContext): TemplateResult {
  const { report } = context;
  const isBroken = report.requirements.vulkan && context.validation.verdict === "invalid";
  const caveat = html`<span class="error" ?hidden=${!isBroken}>If its errors are mended:</span>`;
  const sentence = html`<p class="needs">${caveat} ${requirementsSummary(report)}</p>`;
  return section(
    "Device",
    sentence,
    viewLink(
      context,
      "requirements",
      report.requirements.vulkan ? "What to enable" : "Requirements",
    ),
  );
}

function declared(declarations: readonly Declaration[]): string | null {
  const names = declarations
    .filter(({ declaredAt }) => declaredAt !== null)
    .map(({ name }) => name);
  const rest =
    names.length > NAMES_SHOWN ? `, and ${formatCount(names.length - NAMES_SHOWN)} more` : "";
  return names.length === 0 ? null : names.slice(0, NAMES_SHOWN).join(", ") + rest;
}

function moduleFacts({ report }: ViewContext): TemplateResult {
  const { version, generator, bound, byteOrder } = report.header;
  const contents = [
    plural(report.instructionCount, "instruction"),
    plural(report.functions.length, "function"),
    plural(report.counts.types, "type"),
    plural(report.counts.constants, "constant"),
    plural(report.counts.variables, "global variable"),
  ];
  return section(
    "Module",
    facts([
      ["Format", `SPIR-V ${version}, ${byteOrder}-endian`],
      ["Generator", generator],
      ["Capabilities", declared(report.requirements.capabilities)],
      ["Extensions", declared(report.requirements.extensions)],
      ["Id bound", formatCount(bound)],
      ["Contents", contents.join(", ")],
    ]),
  );
}

export default {
  styles,
  render: (context) =>
    html`<div class="stack padded">
      ${problems(context)}${entryPoints(context)}${needs(context)}${resources(context)}
      ${section("Size", sizeBar(context.sectionSizes), viewLink(context, "statistics", "Statistics"))}
      ${moduleFacts(context)}
    </div>`,
} satisfies View;
