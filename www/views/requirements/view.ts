import { css, html, nothing, type TemplateResult } from "lit";
import type { Need, Requirements, VersionBound } from "../../../pkg/spirv_inspector.js";
import type { View, ViewContext } from "../../element/view.ts";
import { engine } from "../../engine/index.ts";
import { facts } from "../../ui/blocks.ts";
import { instructionLink } from "../../ui/links.ts";
import { declarationList } from "./declarations.ts";
import { deviceCode } from "./device-code.ts";
import { afterDownload } from "./download-button.ts";
import { alternativeStyles, needList } from "./needs.ts";
import { needName, requirementsSummary } from "./summary.ts";

const styles = css`
  .stack { max-width: 90em; }
  .code-block pre { max-height: 14em; }
  label { min-width: 0; }
  select { min-width: 0; }
  spirv-download-button > div > button { white-space: normal; }
  .headline { font-size: 1.15em; overflow-wrap: anywhere; }
  .invalid, .note { overflow-wrap: anywhere; }
  .rows { padding: 0; border: 1px solid var(--border); border-radius: var(--radius); list-style: none; }
  /* Two columns where there is room for them. */
  .rows > li { display: flex; flex-wrap: wrap; gap: 0.1em 1em; padding: 0.35em 0.7em; }
  .rows > li + li { border-top: 1px solid var(--border); }
  .rows > li > div { flex: 1 1 20em; min-width: 0; line-height: 24px; overflow-wrap: anywhere; }
  .rows > li > div + div { flex: 3 1 24em; }
  .instructions { display: inline-flex; gap: 0 0.5em; }
  :is(.rows, dd) .link { min-width: 24px; min-height: 24px; }
  ${alternativeStyles}
`;

function problems({ report, validation }: ViewContext): TemplateResult | typeof nothing {
  const { capabilities, extensions, spirv } = report.requirements;
  const missing = [...capabilities, ...extensions].filter(({ status }) => status === "missing");
  const sentences = [
    missing.length > 0 && `It does not declare ${missing.map(({ name }) => name).join(", ")}.`,
    spirv.lowest.isViolated && `${spirv.lowest.reason} needs SPIR-V ${spirv.lowest.version}.`,
    spirv.highest?.isViolated &&
      `${spirv.highest.reason} ends with SPIR-V ${spirv.highest.version}.`,
  ].filter(Boolean);
  if (sentences.length === 0 && validation.verdict !== "invalid") return nothing;
  return html`<p class="error invalid">The module is not valid. ${sentences.join(" ")}</p>`;
}

function versionBound(context: ViewContext, bound: VersionBound): TemplateResult {
  const { version, reason, instruction, isViolated } = bound;
  const link = typeof instruction === "number" ? instructionLink(context, instruction) : nothing;
  return html`<span class=${isViolated ? "error" : ""}>${version}</span>${reason ? html`, for ${reason} ${link}` : nothing}`;
}

function versions(context: ViewContext): TemplateResult {
  const { header, requirements } = context.report;
  const { lowest, highest } = requirements.spirv;
  return facts([
    ["In the header", header.version],
    ["Lowest possible", versionBound(context, lowest)],
    ["Highest possible", highest && versionBound(context, highest)],
  ]);
}

function deviceCheck(context: ViewContext): TemplateResult {
  return afterDownload("Check against a device", () => {
    import("./device-check.ts").catch(reportError);
    return html`<spirv-device-check .context=${context}></spirv-device-check>`;
  });
}

function whatToEnable({ module, entryPoint }: ViewContext): TemplateResult {
  return afterDownload("Show device-creation code", () =>
    deviceCode(module.peek.deviceSetups(entryPoint) ?? []),
  );
}

function section(title: string, content: unknown): TemplateResult {
  return html`<section><h2>${title}</h2>${content}</section>`;
}

/** The report has most. The rest, and those of one entry point, take the further download. */
function requirementsOf({ report, module, entryPoint }: ViewContext): Requirements {
  const isNarrowed = entryPoint !== null && report.entryPoints.length > 1;
  const isWanted = isNarrowed || engine.isAtHand("checkDevice");
  return (isWanted && module.peek.allRequirements(entryPoint)) || report.requirements;
}

function narrowingNote({ report, entryPoint }: ViewContext): unknown {
  if (entryPoint === null || report.entryPoints.length < 2) return nothing;
  return html`<p class="muted">For ${report.entryPoints[entryPoint]?.name} alone. Vulkan still asks for the features
    behind every capability and extension that the module declares.</p>`;
}

function render(context: ViewContext): TemplateResult {
  const requirements = requirementsOf(context);
  const { capabilities, extensions, vulkan } = requirements;
  const needs = vulkan ? [...vulkan.needs, ...vulkan.limits] : [];
  const isToEnable = (need: Need) =>
    need.anyOf.some((it) => !it.property) && needName(need, vulkan?.minimumVersion ?? "");
  const declared = capabilities.filter(({ status }) => status !== "implied");
  return html`<div class="stack padded">
    <section>
      <p class="cluster">${declared.map(({ name }) => html`<code class="badge">${name}</code>`)}</p>
      <p class="headline">${requirementsSummary({ requirements })}</p>
      ${problems(context)}${narrowingNote(context)}
    </section>
    ${vulkan ? section("Will it run?", deviceCheck(context)) : nothing}
    ${section("Capabilities", declarationList(context, "Capabilities", capabilities))}
    ${needs.length > 0 ? section("Vulkan needs", needList(context, needs)) : nothing}
    ${needs.some(isToEnable) ? section("What to enable", whatToEnable(context)) : nothing}
    ${section("Extensions", declarationList(context, "Extensions", extensions))}
    ${section("SPIR-V version", versions(context))}
  </div>`;
}

export default { styles, render } satisfies View;
