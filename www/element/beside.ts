/** The second view: its chooser, and the splitter between the two. */
import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Navigation } from "./navigation.ts";

const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -0.05,
  ArrowRight: 0.05,
  Home: -1,
  End: 1,
};

export function splitter({ split, setSplit }: Navigation): TemplateResult {
  const onPointer = ({ type, currentTarget, pointerId, clientX }: PointerEvent) => {
    const bar = currentTarget as HTMLElement;
    if (type === "pointerdown") bar.setPointerCapture(pointerId);
    if (type === "pointerdown" || !bar.hasPointerCapture(pointerId)) return;
    const { left, width } = (bar.parentElement as HTMLElement).getBoundingClientRect();
    setSplit((clientX - left) / width);
  };
  const onKey = (event: KeyboardEvent) => {
    const step = KEY_STEPS[event.key];
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    setSplit(split + step);
  };
  return html`<div
    class="splitter"
    role="separator"
    tabindex="0"
    aria-label="Width of the first view"
    aria-orientation="vertical"
    aria-controls="panel"
    aria-valuenow=${Math.round(100 * split)}
    @pointerdown=${onPointer}
    @pointermove=${onPointer}
    @keydown=${onKey}
    @dblclick=${() => setSplit(0.5)}
  ></div>`;
}

export function besideBar({ tabs, beside, showBeside }: Navigation): TemplateResult {
  const choose = (event: Event) => showBeside((event.target as HTMLSelectElement).value);
  return html`<div class="beside-bar">
    <select aria-label="Second view" @change=${choose}>
      ${tabs.map((tab) => html`<option value=${tab.name} .selected=${live(tab === beside)}>${tab.title}</option>`)}
    </select>
    <button type="button" class="quiet" aria-label="Close the second view" title="Close the second view" @click=${() => showBeside("")}>✕</button>
  </div>`;
}
