import type { Report } from "../../pkg/spirv_inspector.js";

/** The index that an `entry-point` attribute names: `main`, or `main:Fragment` where names repeat. */
export function findEntryPoint(report: Report, key: string): number | null {
  const index = report.entryPoints.findIndex(
    ({ name, executionModel }) => key === name || key === `${name}:${executionModel}`,
  );
  return key === "" || index < 0 ? null : index;
}

/** The shortest attribute value that {@link findEntryPoint} resolves to `index`. */
export function entryPointKey(report: Report, index: number | null): string {
  const entryPoint = index === null ? undefined : report.entryPoints[index];
  if (!entryPoint) return "";
  const { name, executionModel } = entryPoint;
  return findEntryPoint(report, name) === index ? name : `${name}:${executionModel}`;
}
