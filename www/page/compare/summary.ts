/** What stands above the instructions: the verdict, the changes for the host, sizes and changed parts. */
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type {
  ChangedPart,
  Diff,
  HostArea,
  HostChange,
  SectionSize,
} from "../../../pkg/spirv_inspector.js";
import { formatCount, plural } from "../../ui/format.ts";
import { table } from "../../ui/table.ts";
import { formatShare, sectionTitle } from "../../views/statistics/size-bar.ts";
import { revealLink, type Side } from "./sides.ts";

const AREAS: Record<HostArea, string> = {
  entryPoint: "Entry point",
  binding: "Binding",
  layout: "Layout",
  stageVariable: "Stage variable",
  specialization: "Specialization",
  kernel: "Kernel",
  requirement: "Requirement",
  module: "Module",
};

function instructionVerdict({ parts }: Diff, ignoresDebug: boolean): string {
  if (!parts) return "A module has too many instructions to put them side by side.";
  if (parts.length === 0) {
    const apartFrom = ignoresDebug ? "debug information and the order" : "the order";
    return `Apart from ${apartFrom} of declarations and functions, the instructions are the same.`;
  }
  const total = (key: "removed" | "added" | "changed") =>
    `${formatCount(parts.reduce((sum, part) => sum + part[key], 0))} ${key}`;
  return `Instructions: ${total("changed")}, ${total("added")}, ${total("removed")}.`;
}

export function verdict(diff: Diff, ignoresDebug: boolean): TemplateResult {
  const count = diff.hostChanges.length;
  if (diff.identical && count === 0)
    return html`<strong class="success">Identical.</strong> The two are the same but for id numbers.`;
  if (diff.identical) {
    const headerChanges = diff.hostChanges
      .filter(({ area }) => area === "module")
      .map(({ subject, before, after }) => `${subject} ${before?.text} → ${after?.text}`);
    return html`<strong>Only the header differs:</strong> ${headerChanges.join(", ")}. The instructions are the same.`;
  }
  const changes = count === 0 ? "No change" : plural(count, "change");
  const headline = diff.hostChangesAreCut ? "Too much to compare in full" : changes;
  return html`<strong>${headline} for the host.</strong> ${instructionVerdict(diff, ignoresDebug)}`;
}

function changeWord({ before, after }: HostChange): "added" | "removed" | "changed" {
  if (!before) return "added";
  return after ? "changed" : "removed";
}

function factCell(change: HostChange, side: Side): unknown {
  const fact = change[side];
  if (!fact) return nothing;
  const link = fact.instruction === null ? nothing : revealLink(side, fact.instruction);
  return html`<span title=${fact.text}>${fact.text}</span> ${link}`;
}

export function hostSection({ hostChanges }: Diff): TemplateResult {
  const filterText = (change: HostChange) =>
    [
      AREAS[change.area],
      change.subject,
      changeWord(change),
      change.before?.text,
      change.after?.text,
    ].join(" ");
  return html`<section class="host">
    <h3>For the host</h3>
    ${table({
      label: "Changes for the host",
      rows: hostChanges,
      columns: [
        { title: "Area", cell: ({ area }) => AREAS[area], className: "muted optional" },
        { title: "What", cell: ({ subject }) => html`<code title=${subject}>${subject}</code>` },
        {
          title: "Change",
          cell: (change) => html`<span class=${changeWord(change)}>${changeWord(change)}</span>`,
          className: "optional",
        },
        { title: "Before", cell: (change) => factCell(change, "before") },
        { title: "After", cell: (change) => factCell(change, "after") },
      ],
      filterText,
    })}
  </section>`;
}

function growth(before: number, after: number): string {
  if (before === after) return "";
  const difference = Math.abs(after - before);
  const share = before > 0 ? ` (${formatShare(difference, before)})` : "";
  return `${after > before ? "+" : "−"}${formatCount(difference)}${share}`;
}

export function sizeSection(sizes: readonly [SectionSize[], SectionSize[]]): TemplateResult {
  const row = (title: unknown, counts: (entry: SectionSize) => boolean) => {
    const bytes = (entries: SectionSize[]) =>
      entries.filter(counts).reduce((sum, { size }) => sum + size.bytes, 0);
    return { title, before: bytes(sizes[0]), after: bytes(sizes[1]) };
  };
  const sections = [...new Set(sizes.flat().map(({ section }) => section))];
  const rows = [
    ...sections.map((section) => row(sectionTitle(section), (entry) => entry.section === section)),
    row(html`<strong>Total</strong>`, () => true),
  ];
  return html`<section>
    <h3>Size in bytes</h3>
    ${table({
      label: "Sizes",
      rows,
      columns: [
        { title: "Section", cell: ({ title }) => title },
        { title: "Before", cell: ({ before }) => formatCount(before), className: "numeric" },
        { title: "After", cell: ({ after }) => formatCount(after), className: "numeric" },
        { title: "Change", cell: ({ before, after }) => growth(before, after) },
      ],
    })}
  </section>`;
}

export function partName({ name, isFunction }: ChangedPart): TemplateResult {
  return isFunction ? html`<code title=${name}>${name}</code>` : html`${name}`;
}

export function partSection(
  parts: readonly ChangedPart[],
  show: (index: number) => void,
): TemplateResult {
  const count = (title: string, key: "removed" | "added" | "changed") => ({
    title,
    cell: (part: ChangedPart) =>
      part[key] > 0 ? html`<span class=${key}>${formatCount(part[key])}</span>` : nothing,
    className: "numeric",
    sortKey: (part: ChangedPart) => -part[key],
  });
  const list = () =>
    table({
      label: "Changed parts",
      rows: parts,
      columns: [
        {
          title: "Part",
          cell: (part) =>
            html`<button type="button" class="link" @click=${() => show(parts.indexOf(part))}>${partName(part)}</button>`,
          className: "name",
        },
        count("Changed", "changed"),
        count("Added", "added"),
        count("Removed", "removed"),
      ],
      filterText: ({ name }) => name,
      activate: (part) => show(parts.indexOf(part)),
    });
  return html`<section class="parts"><h3>Where instructions differ</h3>${guard([parts], list)}</section>`;
}
