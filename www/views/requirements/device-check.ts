import { html, nothing, type TemplateResult } from "lit";
import type { DeviceCheck } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { engine } from "../../engine/index.ts";
import { messageOf, plural } from "../../ui/format.ts";
import { define, Widget } from "../../ui/widget.ts";
import type { DeviceFile } from "./device-file.ts";
import {
  type ChosenDevice,
  chooseDevice,
  currentDevice,
  loadDevice,
  loadedFile,
  onDeviceChange,
} from "./device-store.ts";
import { needList } from "./needs.ts";

let roadmap: DeviceFile | undefined;

function files(): DeviceFile[] {
  const json = roadmap?.json ?? engine.peek.roadmapProfiles();
  const profiles = json && (roadmap?.profiles ?? engine.peek.deviceProfiles(json));
  roadmap ??= profiles && { fileName: "Built in", json, profiles };
  return [loadedFile() ?? [], roadmap ?? []].flat();
}

function verdictLine({ verdict, missing, profile }: DeviceCheck): TemplateResult {
  const open = missing.filter((need) => need.shortfall?.unstated).length;
  const unmet = `${plural(missing.length - open, "need")} not met${open > 0 ? `, ${open} left open` : ""}`;
  // What is wrong with the module itself has no alternatives.
  const isOwnFault =
    missing[0]?.anyOf.length === 0 && missing[0].reason.startsWith("The module is");
  if (verdict === "unsupported" && isOwnFault)
    return html`<strong class="error">Does not run</strong> on any Vulkan device.`;
  switch (verdict) {
    case "supported":
      return html`<strong class="success">Runs</strong> on ${profile.label}.`;
    case "unsupported":
      return html`<strong class="error">Does not run</strong> on ${profile.label}: ${unmet}.`;
    case "unknown":
      return html`<strong class="warning">May not run</strong> on ${profile.label}: ${plural(open, "need")} left open.`;
  }
}

/** Lets the person choose or load a device, and shows what it lacks. */
class DeviceCheckPanel extends Widget {
  static override properties = { context: { attribute: false }, error: { state: true } };

  declare context: ViewContext;
  declare error: string | undefined;

  #stopListening: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    const refresh = () => {
      this.error = undefined;
      this.requestUpdate();
    };
    this.#stopListening = onDeviceChange(refresh);
    // The device may have changed while another view showed.
    refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopListening?.();
  }

  async #onFile(event: Event): Promise<void> {
    const file = (event.target as HTMLInputElement).files?.[0];
    if (!file) return;
    try {
      await loadDevice(file, file.name);
    } catch (error) {
      this.error = `${file.name}: ${messageOf(error)}`;
    }
  }

  /** Made on demand, so that the page's own file input stays the only one in the document. */
  #pickFile(): void {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
    input.addEventListener("change", (event) => this.#onFile(event));
    input.click();
  }

  #picker(device: ChosenDevice | undefined): TemplateResult {
    const choices = files().flatMap((file) => file.profiles.map((profile) => ({ file, profile })));
    const onChange = (event: Event) => {
      const choice = choices[(event.target as HTMLSelectElement).selectedIndex - 1];
      chooseDevice(choice?.file, choice?.profile);
    };
    const group = ({ fileName, json, profiles }: DeviceFile) =>
      html`<optgroup label=${fileName}>${profiles.map(
        ({ name, label }) =>
          html`<option .selected=${json === device?.json && name === device.profileName}>${label}</option>`,
      )}</optgroup>`;
    return html`<label>Device
      <select @change=${onChange}><option .selected=${!device}>None chosen</option>${files().map(group)}</select>
    </label>`;
  }

  #result(device: ChosenDevice | undefined): TemplateResult {
    if (!device) {
      return html`<p class="muted">Choose a roadmap profile, or load the file that <code>vulkaninfo --json</code>
        writes, a profile from the Vulkan Hardware Database or any other Vulkan profile.</p>`;
    }
    try {
      const { module, entryPoint } = this.context;
      const check = module.peek.checkDevice(device.json, device.profileName, entryPoint);
      if (!check) return html``;
      const count = device.profiles.length;
      const others = count > 1 && device.json !== roadmap?.json;
      return html`<p class="device-verdict" role="status">${verdictLine(check)}</p>
        ${others ? html`<p class="muted">${device.fileName} has ${count} profiles: choose one above.</p>` : nothing}
        ${check.notes.map((note) => html`<p class="note">${note}</p>`)}
        ${check.missing.length > 0 ? needList(this.context, check.missing) : nothing}`;
    } catch (error) {
      return html`<p class="error" role="alert">${device.fileName}: ${messageOf(error)}</p>`;
    }
  }

  override render(): TemplateResult {
    const device = currentDevice();
    return html`<section>
      <div class="cluster">
        ${this.#picker(device)}
        <button type="button" @click=${this.#pickFile}>Load device JSON…</button>
      </div>
      ${this.error ? html`<p class="error" role="alert">${this.error}</p>` : nothing}
      ${this.#result(device)}
    </section>`;
  }
}

define("spirv-device-check", DeviceCheckPanel);
