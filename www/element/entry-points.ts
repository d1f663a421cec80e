import type { Outline } from "../engine/report.ts";

/** The index that an `entry-point` attribute names: `main`, or `main:Fragment` where names repeat. */
export function findEntryPoint(report: Outline, key: string): number | null {
  const index = report.entryPoints.findIndex(
    ({ name, executionModel }) => key === name || key === `${name}:${executionModel}`,
  );
  return key === "" || index < 0 ? null : index;
}

/** The shortest attribute value that {@link findEntryPoint} resolves to `index`. */
export function entryPointKey(report: Outline, index: number | null): string {
  const entryPoint = index === null ? undefined : report.entryPoints[index];
  if (!entryPoint) return "";
  const { name, executionModel } = entryPoint;
  return findEntryPoint(report, name) === index ? name : `${name}:${executionModel}`;
}
