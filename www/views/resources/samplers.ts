/** Which samplers go with which images. */
import { html, nothing } from "lit";
import type { Sampling } from "../../../pkg/spirv_inspector.js";
import type { ViewContext } from "../../element/view.ts";
import { idLink } from "../../ui/links.ts";
import { apart } from "../../ui/pane.ts";
import { titledTable } from "../../ui/titled-table.ts";
import { afterDownload } from "../requirements/download-button.ts";

function pairTable(context: ViewContext): unknown {
  const { module, entryPoint, report } = context;
  const { pairs = [], isCut } = module.peek.samplings() ?? {};
  const names = new Map(report.descriptors.map(({ id, name }) => [id, name]));
  const link = (id: number) => idLink(context, id, names.get(id));
  // A combined image sampler is worth a row only for what its use tells.
  const isListed = ({ image, sampler, compares, entryPoints }: Sampling) =>
    (image !== sampler || compares) && (entryPoint === null || entryPoints.includes(entryPoint));
  const table = titledTable({
    label: "Images and their samplers",
    rows: pairs.filter(isListed),
    columns: [
      { title: "Image", cell: ({ image }) => link(image) },
      {
        title: "Sampler",
        cell: ({ image, sampler }) => (image === sampler ? "its own" : link(sampler)),
      },
      {
        title: "Use",
        cell: ({ compares }) => (compares ? "depth image, comparison sampler" : "no comparison"),
      },
    ],
    filterText: ({ image, sampler }) => `${names.get(image) ?? ""} ${names.get(sampler) ?? ""}`,
  });
  return [
    table,
    isCut ? html`<p class="warning">There are more pairs than can be listed.</p>` : nothing,
  ];
}

export function samplerTable(context: ViewContext): unknown {
  const { descriptors, heaps } = context.report;
  const samples = descriptors.some(({ descriptorType }) => descriptorType.endsWith("SAMPLER"));
  if (!samples && heaps.length === 0) return nothing;
  return afterDownload("Show how images are sampled", () => apart(() => pairTable(context)));
}
