/** The graphics stages side by side: a row for each location, and four components in each cell. */
import { html, nothing, type TemplateResult } from "lit";
import type { LocationUse, PipelineStage } from "../../../pkg/spirv_inspector.js";
import { inlineStyle } from "../../ui/inline-style.ts";
import { fileName, reveal, type ShownPipeline } from "./links.ts";

type Match = LocationUse["match"];

const MEANINGS: Record<Match, { mark: string; text: string }> = {
  error: { mark: "✕", text: "does not match" },
  warning: { mark: "!", text: "matches with a warning" },
  matched: { mark: "→", text: "matches" },
  unread: { mark: "", text: "not read by the next stage" },
  unchecked: { mark: "", text: "" },
};

interface Side {
  readonly stage: PipelineStage;
  readonly title: "in" | "out";
  readonly uses: readonly LocationUse[];
}

function sidesOf(stage: PipelineStage): Side[] {
  const sides: Side[] = [
    { stage, title: "in", uses: stage.inputs },
    { stage, title: "out", uses: stage.outputs },
  ];
  const used = sides.filter(({ uses }) => uses.length > 0);
  return used.length > 0 ? used : sides.slice(0, 1);
}

/** HLSL and Slang compilers put what tells variables apart last: `out.var.COLOR0`. */
function lastPart(name: string): string {
  return /\.([a-z_]\w*)$/i.exec(name)?.[1] ?? name;
}

function chip(shown: ShownPipeline, stage: PipelineStage, use: LocationUse): TemplateResult {
  const { id, name, type, component, componentCount, match } = use;
  const components = "xyzw".slice(component, component + componentCount);
  const title = [`${type} ${name}`, `components ${components}`, MEANINGS[match].text]
    .filter(Boolean)
    .join(", ");
  return html`<button
    type="button"
    class="chip code"
    data-match=${match}
    title=${title}
    ${inlineStyle({ "grid-column": `${component + 1} / span ${componentCount}` })}
    @click=${() => reveal(shown, stage.module, `%${id}`)}
  ><span>${lastPart(name)}</span><span class="type">${type}</span></button>`;
}

/** The worst that happens to the inputs at one location. */
function junction(inputs: readonly LocationUse[]): TemplateResult {
  const worst = (Object.keys(MEANINGS) as Match[]).find((match) =>
    inputs.some((use) => use.match === match),
  );
  const { mark, text } = MEANINGS[worst ?? "unchecked"];
  return html`<td class="junction" data-match=${worst ?? nothing}>${mark && html`<span role="img" aria-label=${text}>${mark}</span>`}</td>`;
}

function row(shown: ShownPipeline, columns: readonly Side[][], location: number): TemplateResult {
  const at = (uses: readonly LocationUse[]) => uses.filter((use) => use.location === location);
  const cell = ({ stage, uses }: Side) =>
    html`<td><div class="components">${at(uses).map((use) => chip(shown, stage, use))}</div></td>`;
  const stageCells = (sides: Side[], index: number) =>
    html`${index > 0 ? junction(at(sides[0]?.stage.inputs ?? [])) : nothing}${sides.map(cell)}`;
  return html`<tr><th scope="row">${location}</th>${columns.map(stageCells)}</tr>`;
}

export function locationGrid(shown: ShownPipeline): unknown {
  const stages = shown.pipeline.stages.filter(
    ({ inputs, outputs }) => inputs.length + outputs.length > 0,
  );
  const uses = stages.flatMap(({ inputs, outputs }) => [...inputs, ...outputs]);
  const locations = [...new Set(uses.map(({ location }) => location))].sort((a, b) => a - b);
  if (locations.length === 0) return nothing;
  const columns = stages.map(sidesOf);
  const gap = (index: number) => (index > 0 ? html`<td rowspan="2"></td>` : nothing);
  const heading = (stage: PipelineStage, index: number) =>
    html`${gap(index)}<th scope="colgroup" colspan=${columns[index]?.length ?? 1} class="stage">
      ${stage.executionModel} <bdi class="muted">${fileName(shown, stage.module)}</bdi>
    </th>`;
  return html`<section>
    <h3>Stage interfaces</h3>
    <div class="location-grid" tabindex="0" role="group" aria-label="Stage interfaces">
      <table>
        <thead>
          <tr><th scope="col" rowspan="2">Location</th>${stages.map(heading)}</tr>
          <tr>${columns.flat().map(({ title }) => html`<th scope="col">${title}</th>`)}</tr>
        </thead>
        <tbody>${locations.map((location) => row(shown, columns, location))}</tbody>
      </table>
    </div>
  </section>`;
}
