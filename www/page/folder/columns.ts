/** The table of modules. */
import { html, type TemplateResult } from "lit";
import { formatBytes } from "../../ui/format.ts";
import type { Column } from "../../ui/table.ts";
import { baseName, folderOf } from "../files/incoming.ts";
import { isStray, type ListedFile, sizeOf } from "../files/workspace.ts";
import { stagesOf, type Verdict } from "../scan/findings.ts";
import { validityClass, validityDetails, validityText } from "../validity.ts";
import { verdictOn } from "./verdicts.ts";

const VERDICTS: Record<Verdict["verdict"], { text: string; className: string }> = {
  unsupported: { text: "Will not run", className: "error" },
  unknown: { text: "Not known", className: "warning" },
  supported: { text: "Runs", className: "success" },
};

/** Text that may be cut short, with all of it in a tooltip. */
function clipped(text: string, className = ""): TemplateResult {
  return html`<span class=${className} title=${text}>${text}</span>`;
}

function textColumn(
  title: string,
  textOf: (file: ListedFile) => string,
  className = "",
): Column<ListedFile> {
  return { title, className, cell: (file) => clipped(textOf(file)), sortKey: textOf };
}

function problemsText({ findings: { error, summary } }: ListedFile): string {
  if (!summary) return error ?? "";
  return [validityText(summary), ...summary.firstProblems.slice(0, 1)].join(": ");
}

/** The worst sorts first. */
function problemsRank(file: ListedFile): number {
  const { error, summary } = file.findings;
  if (error !== undefined) return isStray(file) ? 1 : -Infinity;
  const { errorCount = 0, warningCount = 0 } = summary ?? {};
  return -errorCount - warningCount / (warningCount + 1);
}

function problemsCell(file: ListedFile): TemplateResult {
  const { summary } = file.findings;
  if (!summary) return clipped(problemsText(file), isStray(file) ? "muted" : "error");
  return html`<span class=${validityClass(summary)} title=${validityDetails(summary)}>${problemsText(file)}</span>`;
}

function verdictText(file: ListedFile): string {
  const checked = verdictOn(file);
  if (!checked) return "";
  const reasons = checked.verdict === "unknown" ? checked.unknown : checked.missing;
  return [VERDICTS[checked.verdict].text, reasons.join(", ")].filter(Boolean).join(": ");
}

const deviceColumn: Column<ListedFile> = {
  title: "On the device",
  className: "verdict",
  cell: (file) =>
    clipped(verdictText(file), VERDICTS[verdictOn(file)?.verdict ?? "unknown"].className),
  sortKey: verdictText,
};

const stagesText = (file: ListedFile) => stagesOf(file.findings).join(", ");

/** `commonFolder` begins every path, and is left out. */
export function moduleColumns(commonFolder: string, hasDevice: boolean): Column<ListedFile>[] {
  return [
    {
      title: "File",
      className: "path",
      cell: ({ path }) =>
        html`<bdi title=${path}><span class="muted">${folderOf(path).slice(commonFolder.length)}</span>${baseName(path)}</bdi>`,
      sortKey: ({ path }) => path,
    },
    { title: "Problems", className: "problems", cell: problemsCell, sortKey: problemsRank },
    ...(hasDevice ? [deviceColumn] : []),
    textColumn("Stage", stagesText, "stage"),
    {
      title: "Size",
      className: "numeric size",
      cell: (file) => formatBytes(sizeOf(file)),
      sortKey: sizeOf,
    },
    textColumn("SPIR-V", ({ findings }) => findings.summary?.version ?? "", "version"),
    textColumn(
      "Vulkan",
      ({ findings: { summary } }) => (summary ? (summary.vulkanVersion ?? "no") : ""),
      "version",
    ),
    textColumn("Capabilities", ({ findings }) => findings.summary?.capabilities.join(", ") ?? ""),
    textColumn(
      "Generator",
      ({ findings }) => findings.summary?.generator.replace(/^Khronos /, "") ?? "",
      "generator",
    ),
  ];
}

export function moduleFilterText(file: ListedFile): string {
  const {
    generator,
    version,
    capabilities = [],
    extensions = [],
    vulkanNeeds = [],
  } = file.findings.summary ?? {};
  const needs = [...capabilities, ...extensions, ...vulkanNeeds];
  return [
    file.path,
    stagesText(file),
    generator,
    version,
    ...needs,
    problemsText(file),
    verdictText(file),
  ].join(" ");
}
