import { html, type TemplateResult } from "lit";
import type { Block, HostLanguage } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { copyButton } from "../../ui/copy-button.ts";

/** "Copy as C" and "Copy as Rust". The full build is not downloaded until one is clicked. */
export function hostStructButtons({ actions }: ViewContext, { typeId }: Block): TemplateResult {
  const source = (language: HostLanguage) => async () =>
    (await actions.loadFullBuild()).module.hostStruct(typeId, language);
  return html`<span class="cluster">
    ${copyButton("Copy as C", source("c"))}${copyButton("Copy as Rust", source("rust"))}
  </span>`;
}
