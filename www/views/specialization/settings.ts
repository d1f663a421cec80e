/** The table in which the person sets specialization constants. */
import { html, type PropertyValues, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { SpecConstant } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { messageOf } from "../../ui/format.ts";
import { idLink, typeLink } from "../../ui/links.ts";
import { oncePerReport } from "../../ui/once-per-report.ts";
import { tableIfAny } from "../../ui/titled-table.ts";
import { define, Widget } from "../../ui/widget.ts";
import { rolesOf } from "./roles.ts";

const FAULTS_SHOWN = 3;

/** What was typed last. */
interface Draft {
  readonly specId: number;
  readonly text: string;
  /** What the field held when the edit began. */
  readonly before: string;
  /** Why the constant cannot hold it. */
  readonly refusal?: string;
}

/** Constants that share a SpecId are one setting, which the first one with a name stands for. */
const settingsOf = oncePerReport(({ report }) => {
  const settings = new Map<number, SpecConstant>();
  for (const constant of report.specConstants) {
    const known = settings.get(constant.specId);
    if (!known || (known.name === null && constant.name !== null))
      settings.set(constant.specId, constant);
  }
  return [...settings.values()].sort((a, b) => a.specId - b.specId);
});

class Settings extends Widget {
  static override properties = { context: { attribute: false }, draft: { state: true } };

  declare context: ViewContext;
  declare draft: Draft | undefined;

  #values: Readonly<Record<string, string>> = {};
  #lastChange: Promise<void> | undefined;
  #isEditing = false;

  #apply(specId: number, text: string): Promise<void> {
    const { [specId]: _, ...others } = this.#values;
    const values = text.trim() ? { ...others, [specId]: text } : others;
    return this.context.actions.setSpecialization(values).then(() => {
      this.#values = values;
    });
  }

  /** No text stands for the default. An edit lasts until Enter is pressed or its field is left. */
  async #set(specId: number, text: string): Promise<void> {
    const isSameEdit = this.#isEditing && this.draft?.specId === specId;
    const before = (isSameEdit ? this.draft?.before : this.#values[specId]) ?? "";
    const draft = { specId, text, before };
    this.draft = draft;
    this.#isEditing = true;
    // The values to keep include those that are still on their way to the engine.
    await this.#lastChange;
    if (this.draft?.specId === specId && this.draft !== draft) return;
    this.#lastChange = this.#apply(specId, text).catch((error: unknown) => {
      if (this.draft !== draft) return;
      this.draft = { ...draft, refusal: messageOf(error) };
      // What was typed on the way to a refused value was never meant.
      return this.#apply(specId, before);
    });
  }

  #endEdit(): void {
    this.#isEditing = false;
  }

  #reset(): void {
    this.draft = undefined;
    this.#values = {};
    this.#lastChange = this.context.actions.setSpecialization({});
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("context")) this.#values = this.context.specialization;
  }

  #field({ specId, name, value, defaultValue }: SpecConstant): TemplateResult {
    const label = `Value of ${name ?? `SpecId ${specId}`}`;
    const draft = this.draft?.specId === specId ? this.draft : undefined;
    if (defaultValue === "true" || defaultValue === "false") {
      const toggle = (event: Event) =>
        this.#set(specId, String((event.target as HTMLInputElement).checked));
      return html`<label class="code"><input type="checkbox" aria-label=${label} .checked=${live((draft?.text ?? value) === "true")} @change=${toggle} />${value}</label>`;
    }
    return html`<input
      type="text"
      class="code"
      spellcheck="false"
      autocomplete="off"
      aria-label=${label}
      aria-invalid=${draft?.refusal !== undefined}
      placeholder=${defaultValue}
      .value=${live(draft?.text ?? this.context.specialization[specId] ?? "")}
      @change=${() => this.#endEdit()}
      @input=${(event: InputEvent) => this.#set(specId, (event.target as HTMLInputElement).value)}
    />`;
  }

  override render(): TemplateResult {
    const { context } = this;
    const roles = rolesOf(context);
    const refusal = this.draft?.refusal;
    const faults = context.report.diagnostics
      .filter(({ code }) => code === "specialized-size")
      .slice(0, FAULTS_SHOWN);
    const isChanged = Object.keys(context.specialization).length > 0 || refusal;
    const list = tableIfAny({
      label: "Specialization constants",
      rows: settingsOf(context),
      columns: [
        { title: "SpecId", className: "numeric", cell: ({ specId }) => specId },
        { title: "Name", cell: ({ id, name }) => idLink(context, id, name) },
        { title: "Sets", cell: ({ specId }) => roles.get(specId) },
        { title: "Value", cell: (row) => this.#field(row) },
        { title: "Type", cell: ({ typeId }) => typeLink(context, typeId) },
        { title: "Bytes", className: "numeric", cell: ({ size }) => size },
        { title: "Default", className: "code number", cell: ({ defaultValue }) => defaultValue },
      ],
      filterText: ({ specId, name }) => `${specId} ${name ?? ""} ${roles.get(specId) ?? ""}`,
    });
    return html`<section>
      <div class="cluster">
        <h2>Specialization constants</h2>
        <button type="button" ?disabled=${!isChanged} @click=${this.#reset}>Reset all</button>
      </div>
      ${list}
      <p class=${refusal ? "error" : "muted"} role="status">${
        refusal
          ? `${refusal}. The value from before the edit holds.`
          : "Every view follows what you set here."
      }</p>
      ${faults.map(({ severity, message }) => html`<p class=${severity} role="alert">${message}.</p>`)}
    </section>`;
  }
}

define("spirv-specialization", Settings);

export function settings(context: ViewContext): TemplateResult {
  return html`<spirv-specialization .context=${context}></spirv-specialization>`;
}
