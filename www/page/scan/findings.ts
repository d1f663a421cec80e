/** The little that is kept of each file, so that ten thousand of them take little memory. */
import type {
  Declaration,
  DeviceCheck,
  DeviceVerdict,
  Need,
  Report,
} from "../../../pkg/spirv_inspector.js";
import { needName } from "../../views/requirements/summary.ts";

/** A broken module can have a problem for each instruction. */
const MAX_KEPT_PROBLEMS = 5;

export interface Summary {
  readonly entryPoints: readonly { readonly name: string; readonly executionModel: string }[];
  readonly version: string;
  readonly generator: string;
  readonly instructionCount: number;
  readonly capabilities: readonly string[];
  readonly extensions: readonly string[];
  /** `null` if Vulkan cannot run it. */
  readonly vulkanVersion: string | null;
  readonly vulkanNeeds: readonly string[];
  readonly errorCount: number;
  readonly warningCount: number;
  readonly firstProblems: readonly string[];
}

export interface Verdict {
  /** Tells a verdict on the present device from one on an earlier. */
  readonly deviceId: number;
  readonly verdict: DeviceVerdict;
  readonly missing: readonly string[];
  /** Needs of which the device file says nothing. */
  readonly unknown: readonly string[];
}

export interface Findings {
  /** Why the file is not a module. */
  readonly error?: string;
  readonly summary?: Summary;
  readonly device?: Verdict | undefined;
}

function unique(names: readonly string[]): string[] {
  return [...new Set(names)];
}

/** The features, properties and extensions that it takes beyond the lowest version. */
function vulkanNeeds({ vulkan }: Report["requirements"]): string[] {
  if (!vulkan) return [];
  const needs = [...vulkan.needs, ...vulkan.limits];
  return unique(needs.flatMap((need) => needName(need, vulkan.minimumVersion) ?? []));
}

/** Those that it declares, and those that it needs and does not. */
function declaredNames(declarations: readonly Declaration[]): string[] {
  const listed = declarations.filter((it) => it.declaredAt !== null || it.status === "missing");
  return listed.map(({ name }) => name);
}

export function summarize(report: Report): Summary {
  const { header, diagnostics, requirements } = report;
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const warnings = diagnostics.filter(({ severity }) => severity !== "error");
  return {
    entryPoints: report.entryPoints.map(({ name, executionModel }) => ({ name, executionModel })),
    version: header.version,
    generator: header.generator,
    instructionCount: report.instructionCount,
    capabilities: declaredNames(requirements.capabilities),
    extensions: declaredNames(requirements.extensions),
    vulkanVersion: requirements.vulkan?.minimumVersion ?? null,
    vulkanNeeds: vulkanNeeds(requirements),
    errorCount: errors.length,
    warningCount: warnings.length,
    firstProblems: [...errors, ...warnings]
      .slice(0, MAX_KEPT_PROBLEMS)
      .map(({ message }) => message),
  };
}

export function verdictOf(check: DeviceCheck, summary: Summary, deviceId: number): Verdict {
  const version = summary.vulkanVersion ?? "";
  const nameOf = (need: Need) =>
    needName(need, version) ?? (need.anyOf.length > 0 ? `Vulkan ${version}` : need.reason);
  const names = (unstated: boolean) =>
    unique(check.missing.filter((need) => need.shortfall?.unstated === unstated).map(nameOf));
  return { deviceId, verdict: check.verdict, missing: names(false), unknown: names(true) };
}

/** The execution models of a module's entry points, each once. */
export function stagesOf({ summary }: Findings): string[] {
  return [...new Set(summary?.entryPoints.map(({ executionModel }) => executionModel))];
}
