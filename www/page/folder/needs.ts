import type { ListedFile } from "../files/workspace.ts";
import type { Summary } from "../scan/findings.ts";

/** Something that modules ask of a device, with those that ask for it. */
export interface SharedNeed {
  readonly kind: string;
  readonly name: string;
  readonly files: ListedFile[];
}

const KINDS: Readonly<Record<string, (summary: Summary) => readonly string[]>> = {
  Capability: ({ capabilities }) => capabilities,
  "SPIR-V extension": ({ extensions }) => extensions,
  "Vulkan version": ({ vulkanVersion }) =>
    vulkanVersion === null ? [] : [`Vulkan ${vulkanVersion}`],
  "Vulkan need": ({ vulkanNeeds }) => vulkanNeeds,
};

/** Kind by kind, the most widely needed first. */
export function sharedNeeds(files: readonly ListedFile[]): SharedNeed[] {
  return Object.entries(KINDS).flatMap(([kind, namesIn]) => {
    const byName = new Map<string, SharedNeed>();
    for (const file of files) {
      const { summary } = file.findings;
      for (const name of new Set(summary && namesIn(summary))) {
        const need = byName.get(name) ?? { kind, name, files: [] };
        byName.set(name, need);
        need.files.push(file);
      }
    }
    return [...byName.values()].sort((a, b) => b.files.length - a.files.length);
  });
}
