import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { formatBytes, plural } from "../ui/format.ts";
import "./export-menu.ts";
import { validationControls, verdictLabel } from "./verdict.ts";
import type { ViewContext } from "./view.ts";

function entryPointChooser({ report, entryPoint, actions }: ViewContext): unknown {
  const { entryPoints } = report;
  if (entryPoints.length < 2) {
    return entryPoints.map(
      ({ executionModel }) => html`<span class="badge">${executionModel}</span>`,
    );
  }
  const choose = (event: Event) => {
    const { selectedIndex } = event.target as HTMLSelectElement;
    actions.chooseEntryPoint(selectedIndex === 0 ? null : selectedIndex - 1);
  };
  const options = () =>
    entryPoints.map(
      ({ name, executionModel }, index) =>
        html`<option .selected=${live(index === entryPoint)}>${name} (${executionModel})</option>`,
    );
  return html`<select aria-label="Entry point" @change=${choose}>
    <option .selected=${live(entryPoint === null)}>All ${plural(entryPoints.length, "entry point")}</option>
    ${guard([entryPoints, entryPoint], options)}
  </select>`;
}

/** A click on it leads to the findings, and has them made if they have not been. */
function verdictButton(context: ViewContext): unknown {
  if (context.isSnippet) return nothing;
  const { actions, views, validation, environment } = context;
  const { text, tone } = verdictLabel(context);
  const isUnasked = validation.state === "unasked";
  const act = () => {
    if (isUnasked) actions.validate(environment);
    if (validation.verdict !== "unknown")
      actions.showView(views.includes("problems") ? "problems" : "overview");
  };
  return html`<button type="button" class="verdict ${tone}" title=${isUnasked ? "Validate" : "Show the problems"} aria-live="polite" @click=${act}>${text}</button>`;
}

function specializationButton({ specialization, actions }: ViewContext): unknown {
  const count = Object.keys(specialization).length;
  if (count === 0) return nothing;
  return html`<button type="button" class="link" @click=${() => actions.showView("specialization")}>${plural(count, "constant")} specialized</button>`;
}

function name({ fileName }: ViewContext): unknown {
  return fileName
    ? html`<strong class="module-name" title=${fileName}><bdi>${fileName}</bdi></strong>`
    : nothing;
}

/** What a compact viewer shows of its header, in the row of tabs. */
export function shortHeader(context: ViewContext): TemplateResult {
  return html`<span class="optional">${name(context)}</span><span class="optional">${context.report.entryPoints.length > 1 ? entryPointChooser(context) : nothing}${specializationButton(context)}</span>${verdictButton(context)}<slot name="actions"></slot>`;
}

/** The line that says which module this is. */
export function header(context: ViewContext): TemplateResult {
  const { report, sectionSizes, validation } = context;
  return html`<div class="header">
    <div class="cluster">
      ${name(context)}
      ${entryPointChooser(context)}
      <span class="muted optional">SPIR-V ${report.header.version}</span>
      <span class="muted when-wide">${formatBytes(sectionSizes.reduce((sum, { size }) => sum + size.bytes, 0))}</span>
      ${specializationButton(context)}
      ${verdictButton(context)}
      ${validation.state === "unasked" ? nothing : html`<span class="cluster optional">${validationControls(context)}</span>`}
    </div>
    <div class="cluster">
      <slot name="actions"></slot>
      <spirv-export-menu .context=${context}></spirv-export-menu>
      <button type="button" popovertarget="shortcuts" aria-label="Keyboard shortcuts" title="Keyboard shortcuts">?</button>
    </div>
  </div>`;
}
