import { html, nothing, type TemplateResult } from "lit";
import type { DeviceSetup } from "../../../pkg/spirv_inspector.js";
import { codeBlock, facts } from "../../ui/blocks.ts";
import { define, Widget } from "../../ui/widget.ts";

/** What most applications ask for. */
const DEFAULT_TARGET = "1.3";

function names(list: readonly (string | undefined)[]): TemplateResult {
  if (list.length === 0) return html`<span class="muted">none</span>`;
  return html`<span class="cluster">${list.map((name) => html`<code>${name}</code>`)}</span>`;
}

/** What to enable and the C that does it, for a version of Vulkan that the person picks. */
class DeviceCode extends Widget {
  static override properties = { setups: { attribute: false }, target: { state: true } };

  declare setups: readonly DeviceSetup[];
  declare target: string | undefined;

  #onTarget(event: Event): void {
    this.target = (event.target as HTMLSelectElement).value;
  }

  override render(): TemplateResult | typeof nothing {
    const target = this.target ?? DEFAULT_TARGET;
    const setup = this.setups.find(({ version }) => version === target) ?? this.setups[0];
    if (!setup) return nothing;
    const option = ({ version }: DeviceSetup) =>
      html`<option value=${version} .selected=${version === setup.version}>Vulkan ${version}</option>`;
    const { instanceExtensions, extensions, features, code } = setup;
    return html`<section>
      <label>Target <select @change=${this.#onTarget}>${this.setups.map(option)}</select></label>
      ${facts([
        ["Instance extensions", instanceExtensions.length > 0 ? names(instanceExtensions) : null],
        ["Extensions", names(extensions)],
        ["Features", names(features.map(({ feature }) => feature))],
      ])}
      ${codeBlock("Device creation in C", code)}
    </section>`;
  }
}

define("spirv-device-code", DeviceCode);

export function deviceCode(setups: readonly DeviceSetup[]): TemplateResult {
  return html`<spirv-device-code .setups=${setups}></spirv-device-code>`;
}
