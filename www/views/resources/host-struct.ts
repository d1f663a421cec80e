import { html, type TemplateResult } from "lit";
import type { Block, HostLanguage } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { copyButton } from "../../ui/copy-button.ts";

/** "Copy as C" and "Copy as Rust". */
export function hostStructButtons({ module }: ViewContext, { typeId }: Block): TemplateResult {
  const source = (language: HostLanguage) => () => module.ask.hostStruct(typeId, language);
  return html`<span class="cluster">
    ${copyButton("Copy as C", source("c"))}${copyButton("Copy as Rust", source("rust"))}
  </span>`;
}

/** One file with every block, in which what they share is declared once. */
export function allHostStructButtons({ module }: ViewContext): TemplateResult {
  const source = (language: HostLanguage) => () => module.ask.hostStructs(language);
  return html`<div class="cluster">
    ${copyButton("Copy all as C", source("c"))}${copyButton("Copy all as Rust", source("rust"))}
  </div>`;
}
