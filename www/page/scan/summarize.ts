/** Makes the findings on a file from the wasm's results. It runs in the engine's worker. */
import type {
  Declaration,
  DeviceCheck,
  Diagnostic,
  Need,
  Report,
  Validation,
} from "../../../pkg/spirv_inspector.js";
import { needName } from "../../views/requirements/summary.ts";
import type { Summary, Verdict } from "./findings.ts";

/** A broken module can have a problem for each instruction. */
const MAX_KEPT_PROBLEMS = 5;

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

/** Reading a module reports some of what validating it does. */
function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const key = ({ code, instruction, message }: Diagnostic) => `${code} ${instruction} ${message}`;
  return [...new Map(diagnostics.map((diagnostic) => [key(diagnostic), diagnostic])).values()];
}

function validityOf({ valid, unchecked }: Validation): Summary["validity"] {
  if (!valid) return "invalid";
  return unchecked.length === 0 ? "valid" : "incomplete";
}

export function summarize(
  report: Report,
  validation: Validation,
  hazards: readonly Diagnostic[],
  size: number,
): Summary {
  const { header, requirements } = report;
  const diagnostics = distinct([...validation.diagnostics, ...report.diagnostics, ...hazards]);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const warnings = diagnostics.filter(({ severity }) => severity !== "error");
  return {
    size,
    entryPoints: report.entryPoints.map(({ name, executionModel }) => ({ name, executionModel })),
    version: header.version,
    generator: header.generator,
    instructionCount: report.instructionCount,
    capabilities: declaredNames(requirements.capabilities),
    extensions: declaredNames(requirements.extensions),
    vulkanVersion: requirements.vulkan?.minimumVersion ?? null,
    vulkanNeeds: vulkanNeeds(requirements),
    validity: validityOf(validation),
    environment: validation.environment,
    errorCount: errors.length,
    warningCount: warnings.length,
    hazardCount: hazards.length,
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
