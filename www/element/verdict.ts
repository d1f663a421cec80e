/** The verdict on a module in words, and the controls that go with it. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { engine } from "../engine/index.ts";
import { plural } from "../ui/format.ts";
import { apart } from "../ui/pane.ts";
import type { ViewContext } from "./view.ts";

const API_TITLES: Readonly<Record<string, string>> = {
  vulkan: "Vulkan",
  spv: "SPIR-V",
  opencl: "OpenCL",
  opengl: "OpenGL",
};

/** `vulkan1.1spv1.4` as `Vulkan 1.1 with SPIR-V 1.4`. */
export function environmentTitle(name: string): string {
  return name
    .replace(/(\d)spv/, "$1 with spv")
    .replace("embedded", " embedded")
    .replace(/[a-z]+(?=\d)/g, (api) => `${API_TITLES[api] ?? api} `);
}

/** `Valid`, or `1 error, 2 warnings`, with the class that colours it. */
export function verdictLabel({ validation, findings }: ViewContext): {
  text: string;
  tone: string;
} {
  const { errorCount, warningCount } = findings;
  const unknown = validation.state === "running" ? "Validating…" : "Not validated";
  const verdict = {
    valid: "Valid",
    invalid: plural(errorCount, "error"),
    incomplete: "Partly checked",
    unknown,
  }[validation.verdict];
  const isDoubtful = warningCount > 0 || validation.verdict === "incomplete";
  const calm = validation.verdict === "valid" ? "success" : "muted";
  return {
    text: warningCount > 0 ? `${verdict}, ${plural(warningCount, "warning")}` : verdict,
    tone: errorCount > 0 ? "error" : isDoubtful ? "warning" : calm,
  };
}

function environmentMenu({ validation, environment, actions }: ViewContext): TemplateResult {
  const inferred = validation.result?.inferredBecause ? validation.result.environment : undefined;
  const option = (name: string, title: string) =>
    html`<option value=${name} .selected=${live(name === environment)}>${title}</option>`;
  const choose = (event: Event) => actions.validate((event.target as HTMLSelectElement).value);
  const names = engine.isAtHand("environments") ? (engine.peek.environments() ?? []) : [];
  return html`<select class="environment" aria-label="Environment" title="The environment to validate for" @change=${choose}>
    ${option("", inferred ? `${environmentTitle(inferred)} (inferred)` : "Inferred")}
    ${[...new Set([...names, environment || []].flat())].map((name) => option(name, environmentTitle(name)))}
  </select>`;
}

/** The environment, and a button to start or stop. */
export function validationControls(context: ViewContext): unknown {
  const { validation, environment, actions } = context;
  const button = (label: string, act: () => void, className = "") =>
    html`<button type="button" class=${className} @click=${act}>${label}</button>`;
  const start = button("Validate", () => actions.validate(environment));
  if (validation.state === "unasked") return start;
  return html`${apart(() => environmentMenu(context))}${validation.state === "failed" ? start : nothing}${
    validation.state === "running" ? button("Stop", actions.cancelValidation, "when-slow") : nothing
  }`;
}
