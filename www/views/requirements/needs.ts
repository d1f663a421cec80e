/** Needs, their alternatives and the instructions behind them. */
import { css, html, nothing, type TemplateResult } from "lit";
import type { Alternative, Need, NeedingInstructions } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { formatCount } from "../../ui/format.ts";
import { instructionLink } from "../../ui/links.ts";

export const alternativeStyles = css`
  .alternatives { padding: 0; list-style: none; overflow-wrap: anywhere; }
  .alternatives li + li::before { content: "or "; color: var(--muted); }
`;

function condition({ flag, minimum, maximum, element, withFeature }: Alternative): TemplateResult {
  const index = element === undefined ? "" : `[${element}]`;
  const least = minimum === undefined ? "" : ` ≥ ${formatCount(minimum)}`;
  const most = maximum === undefined ? "" : ` ≤ ${maximum}`;
  const feature = withFeature ? html` with <code>${withFeature}</code>` : nothing;
  return html`${index}${least}${most}${flag ? html` has <code>${flag}</code>` : nothing}${feature}`;
}

function alternative(it: Alternative): TemplateResult {
  const source = it.extension ?? (it.version && `Vulkan ${it.version}`);
  const member = it.feature ?? it.property;
  if (!member) return it.extension ? html`<code>${source}</code>` : html`${source ?? "Vulkan 1.0"}`;
  return html`<code>${member}</code>${condition(it)}
    <span class="muted">in ${it.struct}${source ? ` (${source})` : ""}</span>`;
}

export function alternatives(anyOf: readonly Alternative[]): TemplateResult {
  return html`<ul class="alternatives">${anyOf.map((it) => html`<li>${alternative(it)}</li>`)}</ul>`;
}

/** Links to the first instructions, and a button that marks all. `name` is the module's key to those. */
export function instructionLinks(
  context: ViewContext,
  name: string,
  { count, first }: NeedingInstructions,
): TemplateResult {
  const markAll = async () => {
    const { actions, module } = context;
    const all = await actions.withProgress("Finding instructions", () =>
      module.ask.instructionsNeeding(name),
    );
    actions.highlight(all);
    actions.reveal(all[0] ?? 0);
  };
  const more = html`<button type="button" class="link" title="Mark them in the listing" @click=${markAll}>all ${formatCount(count)}</button>`;
  return html`<span class="cluster instructions">
    ${first.map((index) => instructionLink(context, index))}${count > first.length ? more : nothing}
  </span>`;
}

export function needList(context: ViewContext, needs: readonly Need[]): TemplateResult {
  const row = ({ reason, anyOf, instructions, shortfall }: Need) =>
    html`<li>
      <div>${reason} ${instructionLinks(context, reason, instructions)}</div>
      <div>
        ${anyOf.length > 0 ? alternatives(anyOf) : nothing}
        ${shortfall && html`<p class=${shortfall.unstated ? "warning" : "error"}>${shortfall.message} <span class="muted">${shortfall.vuid}</span></p>`}
      </div>
    </li>`;
  return html`<ul class="rows">${needs.map(row)}</ul>`;
}
