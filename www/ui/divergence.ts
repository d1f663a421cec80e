import { css, html, nothing, type TemplateResult } from "lit";
import type { Uniformity } from "../../pkg/spirv_inspector.js";
import type { RemoteModule } from "../engine/index.ts";
import { Watched } from "../engine/watched.ts";
import { rowsInPages } from "./pages.ts";

/** One switch serves every view. Whatever reads it while drawing is drawn again when it changes. */
export const showsDivergence = new Watched(false);

/** Invocations of different workgroups never run together, so those differences are not shaded. */
const SHADES: Partial<Record<Uniformity, string>> = {
  subgroup: "partly",
  quad: "partly",
  divergent: "fully",
};

/** The shades are images, so that they show over a selected or highlighted background. */
export const divergenceStyles = css`
  .control-partly { --control: linear-gradient(color-mix(in srgb, var(--type) 9%, transparent) 0 0); }
  .control-fully { --control: linear-gradient(color-mix(in srgb, var(--opcode) 11%, transparent) 0 0); }
  .value-partly { --value: repeating-linear-gradient(var(--type) 0 3px, transparent 0 5px); }
  .value-fully { --value: linear-gradient(var(--opcode) 0 0); }
  :where(.shaded) { --control: none; --value: none; }
  .shaded.shaded.shaded { background-image: var(--value), var(--control); background-size: 3px 100%, auto; background-repeat: no-repeat; }
  .divergence-key { column-gap: 0.4em; font-size: 0.92em; }
  .divergence-key .shaded { padding: 0 0.5em; white-space: nowrap; }
`;

export function divergenceSwitch(): TemplateResult {
  const isOn = showsDivergence.get();
  return html`<button
    type="button"
    title="Shade the values that differ between invocations, and the blocks that only some of them run"
    aria-pressed=${isOn}
    @click=${() => showsDivergence.set(!isOn)}
  >Divergence</button>`;
}

/** What the shades mean, while they are on show. */
export function divergenceKey(): unknown {
  if (!showsDivergence.get()) return nothing;
  return html`<span class="divergence-key cluster muted">
    <span class="shaded value-fully">divergent value</span>
    <span class="shaded control-fully">divergent block</span>
    <span class="shaded value-partly control-partly">uniform only in a quad or subgroup</span>
  </span>`;
}

/** The classes that shade a value and its block. */
export function shadeClasses(value?: Uniformity | null, control?: Uniformity | null): string {
  const [ofValue, ofControl] = [value && SHADES[value], control && SHADES[control]];
  const classes = [ofValue && `value-${ofValue}`, ofControl && `control-${ofControl}`];
  return ofValue || ofControl ? ["shaded", ...classes.filter(Boolean)].join(" ") : "";
}

/** How uniform an instruction's value and its block are. Empty, at no cost, while the switch is off. */
export function uniformityOf(
  module: RemoteModule,
  instruction: number,
): readonly [value?: Uniformity | null, control?: Uniformity | null] {
  if (!showsDivergence.get()) return [];
  const page = (start: number, end: number) => module.peek.uniformity(start, end);
  return rowsInPages(page, instruction, instruction + 1)[0] ?? [];
}
