import { html, nothing, type TemplateResult } from "lit";
import type { ViewContext } from "../../element/view.ts";

/** A link to the view that says more, if that view is on offer. */
export function viewLink({ views, actions }: ViewContext, view: string, text: string): unknown {
  if (!views.includes(view)) return nothing;
  return html`<button type="button" class="link" @click=${() => actions.showView(view)}>${text} →</button>`;
}

export function section(title: string, content: unknown, links: unknown = nothing): TemplateResult {
  return html`<section><div class="cluster title"><h2>${title}</h2>${links}</div>${content}</section>`;
}
