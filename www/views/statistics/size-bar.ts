import { css, html, type TemplateResult } from "lit";
import type { SectionSize, SizeSection } from "../../../pkg/spirv_inspector.js";
import { formatBytes } from "../../ui/format.ts";
import { inlineStyle } from "../../ui/inline-style.ts";

const TITLES: Record<SizeSection, string> = {
  header: "Header and modes",
  debug: "Debug",
  annotations: "Annotations",
  types: "Types and globals",
  reflection: "Non-semantic",
  code: "Code",
  unreadable: "Unreadable",
};

export const sizeBarStyles = css`
  .size-bar { display: flex; gap: 2px; height: 1.1em; border-radius: var(--radius); overflow: hidden; }
  .size-bar > * { flex-basis: 2px; }
  .size-legend { gap: 0.2em 1.3em; padding: 0; list-style: none; }
  .swatch { display: inline-block; width: 0.75em; height: 0.75em; margin-right: 0.4em; border-radius: 2px; }
  [data-section] { forced-color-adjust: none; }
  [data-section="header"] { background: var(--muted); }
  [data-section="debug"] { background: light-dark(#d99a1c, #e8bd5c); }
  [data-section="annotations"] { background: light-dark(#9460d1, #cfa6fa); }
  [data-section="types"] { background: light-dark(#1d9c96, #62d0cb); }
  [data-section="reflection"] { background: light-dark(#d1603a, #f3a37f); }
  [data-section="code"] { background: light-dark(#3578dd, #82b4ff); }
  [data-section="unreadable"] { background: var(--error); }
`;

/** `41%`, `2.5%`, `<0.1%`. */
export function formatShare(part: number, whole: number): string {
  const percent = (100 * part) / whole;
  if (percent > 0 && percent < 0.1) return "<0.1%";
  return `${percent.toFixed(percent < 10 || (percent > 99 && percent < 100) ? 1 : 0)}%`;
}

export function totalBytes(sections: readonly SectionSize[]): number {
  return sections.reduce((sum, { size }) => sum + size.bytes, 0);
}

export function sectionTitle(section: SizeSection): TemplateResult {
  return html`<span class="swatch" data-section=${section}></span>${TITLES[section]}`;
}

/** Only a picture: the figures must stand beside it. */
export function bareSizeBar(sections: readonly SectionSize[]): TemplateResult {
  const segment = ({ section, size }: SectionSize) =>
    html`<span data-section=${section} title=${TITLES[section]} ${inlineStyle({ "flex-grow": size.bytes })}></span>`;
  return html`<div class="size-bar" aria-hidden="true">${sections.map(segment)}</div>`;
}

/** Where the bytes go, with a legend. It needs `sizeBarStyles`. */
export function sizeBar(sections: readonly SectionSize[]): TemplateResult {
  const total = totalBytes(sections);
  const entry = ({ section, size }: SectionSize) =>
    html`<li>${sectionTitle(section)} <span class="muted">${formatBytes(size.bytes)}, ${formatShare(size.bytes, total)}</span></li>`;
  return html`${bareSizeBar(sections)}<ul class="size-legend cluster">${sections.map(entry)}</ul>`;
}
