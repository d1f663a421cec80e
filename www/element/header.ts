import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { formatBytes, plural } from "../ui/format.ts";
import "./export-menu.ts";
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

function problemCount({ report, actions }: ViewContext, severity: "error" | "warning"): unknown {
  const count = report.diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
  if (count === 0) return nothing;
  const show = () => actions.showView("overview");
  return html`<button type="button" class=${severity} @click=${show}>${plural(count, severity)}</button>`;
}

/** The line that says which module this is. */
export function header(context: ViewContext): TemplateResult {
  const { report, fileName, sectionSizes } = context;
  return html`<div class="header">
    <div class="cluster">
      ${fileName ? html`<strong title=${fileName}><bdi>${fileName}</bdi></strong>` : nothing}
      ${entryPointChooser(context)}
      <span class="muted optional">SPIR-V ${report.header.version}</span>
      <span class="muted when-wide">${report.header.generator}</span>
      <span class="muted when-wide">${formatBytes(sectionSizes.reduce((sum, { size }) => sum + size.bytes, 0))}</span>
      ${problemCount(context, "error")}${problemCount(context, "warning")}
    </div>
    <div class="cluster">
      <slot name="actions"></slot>
      <spirv-export-menu .context=${context}></spirv-export-menu>
      <button type="button" popovertarget="shortcuts" aria-label="Keyboard shortcuts" title="Keyboard shortcuts">?</button>
    </div>
  </div>`;
}
