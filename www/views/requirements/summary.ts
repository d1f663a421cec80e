import type { Need, Report } from "../../../pkg/spirv_inspector.js";

const NAMES_SHOWN = 5;
const list = new Intl.ListFormat("en-GB");

/** The shortest name for a need, or nothing if the version meets it by itself. */
export function needName({ anyOf }: Need, version: string): string | undefined {
  if (anyOf.some((it) => it.version && !it.struct && it.version <= version)) return undefined;
  const usable = anyOf.find((it) => !it.version || it.version <= version);
  return usable?.feature ?? usable?.flag ?? usable?.property ?? usable?.extension;
}

/** What a device needs, in one sentence. */
export function requirementsSummary({ requirements }: Pick<Report, "requirements">): string {
  const { vulkan, notVulkan } = requirements;
  if (!vulkan) return notVulkan ?? "";
  const version = vulkan.minimumVersion;
  // An extension that only carries a listed feature goes without saying.
  const carriers = vulkan.needs.flatMap(({ anyOf }) => anyOf.filter((it) => it.feature));
  // Features say more than the extensions and properties beside them.
  const isFeature = ({ anyOf }: Need) => Number(anyOf.some((it) => it.feature));
  const names = vulkan.needs
    .toSorted((a, b) => isFeature(b) - isFeature(a))
    .flatMap((need) => needName(need, version) ?? [])
    .filter((name) => !carriers.some(({ extension }) => extension === name));
  const unique = [...new Set([...names, ...vulkan.limits.map(({ reason }) => reason)])];
  if (unique.length === 0) return `Needs nothing enabled on any device with Vulkan ${version}.`;
  const shown = unique.slice(0, NAMES_SHOWN);
  if (unique.length > shown.length) shown.push(`${unique.length - shown.length} more`);
  return `Needs Vulkan ${version} with ${list.format(shown)}.`;
}
