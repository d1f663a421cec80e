/** The table in which the person sets specialization constants. */
import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { SpecConstant } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { messageOf } from "../../ui/format.ts";
import { idLink, typeLink } from "../../ui/links.ts";
import { oncePerReport } from "../../ui/once-per-report.ts";
import { tableIfAny } from "../../ui/titled-table.ts";
import { define, Widget } from "../../ui/widget.ts";

/** What was typed last, while it is not a value that the constant can hold. */
interface Refusal {
  readonly specId: number;
  readonly text: string;
  readonly reason: string;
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
  static override properties = { context: { attribute: false }, refusal: { state: true } };

  declare context: ViewContext;
  declare refusal: Refusal | undefined;

  /** No text stands for the default. */
  #set(specId: number, text: string): void {
    const { [specId]: _, ...others } = this.context.specialization;
    try {
      this.context.actions.setSpecialization(text.trim() ? { ...others, [specId]: text } : others);
      this.refusal = undefined;
    } catch (error) {
      this.refusal = { specId, text, reason: messageOf(error) };
    }
  }

  #reset(): void {
    this.refusal = undefined;
    this.context.actions.setSpecialization({});
  }

  #field({ specId, name, value, defaultValue }: SpecConstant): TemplateResult {
    const label = `Value of ${name ?? `SpecId ${specId}`}`;
    if (defaultValue === "true" || defaultValue === "false") {
      const toggle = (event: Event) =>
        this.#set(specId, String((event.target as HTMLInputElement).checked));
      return html`<label class="code"><input type="checkbox" aria-label=${label} .checked=${live(value === "true")} @change=${toggle} />${value}</label>`;
    }
    const refused = this.refusal?.specId === specId ? this.refusal.text : undefined;
    return html`<input
      type="text"
      class="code"
      spellcheck="false"
      autocomplete="off"
      aria-label=${label}
      aria-invalid=${refused !== undefined}
      placeholder=${defaultValue}
      .value=${live(refused ?? this.context.specialization[specId] ?? "")}
      @input=${(event: InputEvent) => this.#set(specId, (event.target as HTMLInputElement).value)}
    />`;
  }

  override render(): TemplateResult {
    const { context, refusal } = this;
    const isChanged = Object.keys(context.specialization).length > 0 || refusal;
    const list = tableIfAny({
      label: "Specialization constants",
      rows: settingsOf(context),
      columns: [
        { title: "SpecId", className: "numeric", cell: ({ specId }) => specId },
        { title: "Name", cell: ({ id, name }) => idLink(context, id, name) },
        { title: "Value", cell: (row) => this.#field(row) },
        { title: "Type", cell: ({ typeId }) => typeLink(context, typeId) },
        { title: "Bytes", className: "numeric", cell: ({ size }) => size },
        { title: "Default", className: "code number", cell: ({ defaultValue }) => defaultValue },
      ],
      filterText: ({ specId, name }) => `${specId} ${name ?? ""}`,
    });
    return html`<section>
      <div class="cluster">
        <h2>Specialization constants</h2>
        <button type="button" ?disabled=${!isChanged} @click=${this.#reset}>Reset all</button>
      </div>
      ${list}
      <p class=${refusal ? "error" : "muted"} role="status">${
        refusal
          ? `${refusal.reason}. The last valid value holds.`
          : "Every view follows what you set here."
      }</p>
    </section>`;
  }
}

define("spirv-specialization", Settings);

export function settings(context: ViewContext): TemplateResult {
  return html`<spirv-specialization .context=${context}></spirv-specialization>`;
}
