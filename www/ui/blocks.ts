import { html, nothing, type TemplateResult } from "lit";
import { copyButton } from "./copy-button.ts";

/** Laying out more than this stalls the page. The copy button still gives all of it. */
const MAX_SHOWN_CHARACTERS = 100_000;

/** Code that scrolls, with a copy button. `label` names it for screen readers. */
export function codeBlock(label: string, code: string): TemplateResult {
  const rest = code.length > MAX_SHOWN_CHARACTERS ? "\n… (Copy gives all of it)" : "";
  return html`<div class="code-block">
    <pre tabindex="0" role="group" aria-label=${label}>${code.slice(0, MAX_SHOWN_CHARACTERS)}${rest}</pre>
    ${copyButton("Copy", () => code)}
  </div>`;
}

/** Says why there is nothing to show, and how to get it. */
export function emptyNote(message: string | TemplateResult): TemplateResult {
  return html`<p class="empty-note">${message}</p>`;
}

/** Names beside their values. A name whose value is `null` or `undefined` is left out. */
export function facts(
  entries: readonly (readonly [name: unknown, value: unknown])[],
): TemplateResult {
  const fact = (name: unknown, value: unknown) =>
    value === null || value === undefined ? nothing : html`<dt>${name}</dt><dd>${value}</dd>`;
  return html`<dl class="facts">${entries.map(([name, value]) => fact(name, value))}</dl>`;
}
