/** What the pipeline view says of a pipeline, from the top down. */
import { html, nothing, type TemplateResult } from "lit";
import { join } from "lit/directives/join.js";
import type {
  PipelineDescriptor,
  PipelineDiagnostic,
  PipelinePlace,
} from "../../../pkg/spirv_inspector.js";
import { codeBlock, facts } from "../../ui/blocks.ts";
import { plural } from "../../ui/format.ts";
import type { Column } from "../../ui/table.ts";
import { titledTable } from "../../ui/titled-table.ts";
import { deviceCode } from "../../views/requirements/device-code.ts";
import { alternatives } from "../../views/requirements/needs.ts";
import { locationGrid } from "./grid.ts";
import { fileName, reveal, type ShownPipeline, siteLink } from "./links.ts";

const MAX_LINKS_IN_ROW = 6;

const BINDING_COLUMNS: Column<Pick<PipelineDescriptor, "set" | "binding" | "descriptorType">>[] = [
  { title: "Set", className: "numeric", cell: ({ set }) => set },
  { title: "Binding", className: "numeric", cell: ({ binding }) => binding },
  {
    title: "Type",
    cell: ({ descriptorType }) => html`<code class="type">${descriptorType}</code>`,
  },
];

function siteLinks(shown: ShownPipeline, sites: readonly PipelinePlace[]): TemplateResult {
  const rest = sites.length - MAX_LINKS_IN_ROW;
  const links = sites.slice(0, MAX_LINKS_IN_ROW).map((site) => siteLink(shown, site));
  return html`${join(links, html`<span class="muted"> · </span>`)}${rest > 0 ? ` and ${rest} more` : ""}`;
}

/** Messages put names between backticks. */
function withCode(message: string): unknown[] {
  return message.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}

function problems(shown: ShownPipeline): TemplateResult {
  const { diagnostics, stages } = shown.pipeline;
  if (diagnostics.length === 0) {
    const unsound = shown.files.filter(({ findings }) => findings.summary?.validity === "invalid");
    if (unsound.length > 0) {
      const names = unsound.map(({ path }) => path).join(", ");
      return html`<p class="error">No mismatch was found, but a pipeline cannot be made with an invalid module: ${names}.</p>`;
    }
    const verdict =
      stages.length > 1
        ? `The ${stages.length} stages fit together.`
        : "One stage: there is nothing to match.";
    return html`<p class=${stages.length > 1 ? "success" : "muted"}>${verdict}</p>`;
  }
  const item = ({ severity, message, places }: PipelineDiagnostic) =>
    html`<li data-severity=${severity}>
      <strong class=${severity}>${severity === "error" ? "Error" : "Warning"}</strong>
      <p>${withCode(message)}<br />${siteLinks(shown, places)}</p>
    </li>`;
  return html`<section>
    <h3>${plural(diagnostics.length, "problem")}</h3>
    <ul class="problems">${diagnostics.map(item)}</ul>
  </section>`;
}

function tableSection<Row>(
  label: string,
  rows: readonly Row[],
  columns: Column<NoInfer<Row>>[],
  filterText?: (row: NoInfer<Row>) => string,
): unknown {
  return titledTable({ label, rows, columns, filterText }, 3);
}

function flags(stageFlags: readonly string[]): TemplateResult {
  return html`<code class="enumerant">${stageFlags.join(" | ")}</code>`;
}

function descriptors(shown: ShownPipeline): unknown {
  return tableSection(
    "Descriptor set layouts",
    shown.pipeline.descriptors,
    [
      ...BINDING_COLUMNS,
      { title: "Count", className: "numeric", cell: ({ count }) => count ?? "unbounded" },
      { title: "Stages", cell: ({ stageFlags }) => flags(stageFlags) },
      { title: "Variables", cell: ({ places }) => siteLinks(shown, places) },
    ],
    ({ descriptorType, stageFlags, places }) =>
      [descriptorType, ...stageFlags, ...places.map(({ name }) => name)].join(" "),
  );
}

function unusedDescriptors(shown: ShownPipeline): unknown {
  return tableSection(
    "Declared, but used by no stage",
    shown.pipeline.unusedDescriptors,
    [
      ...BINDING_COLUMNS,
      {
        title: "Variable",
        cell: ({ module, id, name }) =>
          html`<button type="button" class="link" @click=${() => reveal(shown, module, `%${id}`)}
            >${fileName(shown, module)}: <code>${name}</code></button
          >`,
      },
    ],
    ({ descriptorType, name }) => `${descriptorType} ${name}`,
  );
}

function pushConstants(shown: ShownPipeline): unknown {
  return tableSection("Push-constant ranges", shown.pipeline.pushConstantRanges, [
    { title: "Offset", className: "numeric", cell: ({ offset }) => offset },
    { title: "Size", className: "numeric", cell: ({ size }) => size },
    { title: "Stages", cell: ({ stageFlags }) => flags(stageFlags) },
    { title: "Variables", cell: ({ places }) => siteLinks(shown, places) },
  ]);
}

function vertexAttributes(shown: ShownPipeline): unknown {
  return tableSection("Vertex attributes", shown.pipeline.vertexAttributes, [
    { title: "Location", className: "numeric", cell: ({ location }) => location },
    {
      title: "Format",
      cell: ({ format }) => html`<code class="type">${format ?? "none fits"}</code>`,
    },
    { title: "Size", className: "numeric", cell: ({ size }) => size },
    { title: "Variables", cell: ({ places }) => siteLinks(shown, places) },
  ]);
}

function requirements({ pipeline }: ShownPipeline): TemplateResult {
  const { capabilities, extensions, vulkan, deviceSetups } = pipeline.requirements;
  const list = (names: readonly string[]) =>
    names.length > 0 ? html`<code>${names.join(", ")}</code>` : null;
  const needs = [...(vulkan?.needs ?? []), ...(vulkan?.limits ?? [])];
  return html`<section>
    <h3>Requirements of all stages</h3>
    ${facts([
      ["Vulkan", vulkan ? `${vulkan.minimumVersion} or later` : "Cannot run one of these modules."],
      ["Capabilities", list(capabilities)],
      ["SPIR-V extensions", list(extensions)],
      ...needs.map(({ reason, anyOf }) => [reason, alternatives(anyOf)] as const),
    ])}
    ${needs.length > 0 ? deviceCode(deviceSetups) : nothing}
  </section>`;
}

export function pipelineSections(shown: ShownPipeline): TemplateResult {
  return html`${problems(shown)}${locationGrid(shown)}${descriptors(shown)}${unusedDescriptors(shown)}
    ${pushConstants(shown)}${vertexAttributes(shown)}
    <section><h3>The layout in C</h3>${codeBlock("The pipeline layout in C", shown.pipeline.code)}</section>
    ${requirements(shown)}`;
}
