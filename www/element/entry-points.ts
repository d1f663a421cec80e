import type { Report } from "../../pkg/spirv_inspector.js";

// Until the report has entry points.
export function entryPointsOf(report: Report) {
  type EntryPoint = { name: string; executionModel: string; function: number };
  return (report as { entryPoints?: EntryPoint[] }).entryPoints ?? [];
}

/** The index that an `entry-point` attribute names: `main`, or `main:Fragment` where names repeat. */
export function findEntryPoint(report: Report, key: string): number | null {
  const index = entryPointsOf(report).findIndex(
    ({ name, executionModel }) => key === name || key === `${name}:${executionModel}`,
  );
  return key === "" || index < 0 ? null : index;
}

/** The shortest attribute value that {@link findEntryPoint} resolves to `index`. */
export function entryPointKey(report: Report, index: number | null): string {
  const entryPoint = index === null ? undefined : entryPointsOf(report)[index];
  if (!entryPoint) return "";
  const { name, executionModel } = entryPoint;
  return findEntryPoint(report, name) === index ? name : `${name}:${executionModel}`;
}
