/** What each constant does, by SpecId. */
import { oncePerReport } from "../../ui/once-per-report.ts";

const AXES = ["x", "y", "z"];

export const rolesOf = oncePerReport(({ report }) => {
  const roles = new Map<number, Set<string>>();
  const add = (specId: number | null | undefined, role: string) => {
    if (typeof specId === "number") roles.set(specId, (roles.get(specId) ?? new Set()).add(role));
  };
  for (const { workgroupSizeSpecIds } of report.entryPoints) {
    for (const [axis, specId] of workgroupSizeSpecIds.entries())
      add(specId, `workgroup ${AXES[axis]}`);
  }
  for (const { specId, isArrayLength } of report.specConstants) {
    if (isArrayLength) add(specId, "array length");
  }
  for (const { arguments: list } of report.kernels) {
    for (const { passedAs, name, ordinal } of list)
      add(passedAs?.specIds[0], `elements of ${name ?? `argument ${ordinal}`}`);
  }
  return new Map([...roles].map(([specId, names]) => [specId, [...names].join(", ")]));
});
