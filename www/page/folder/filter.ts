import type { ListedFile } from "../files/workspace.ts";
import { isCapability } from "../vocabulary.ts";
import { moduleFilterText } from "./columns.ts";

/**
 * The files that match every word of `query`. A capability, spelled as the specification does,
 * matches the modules that have it. Any other word matches a part of anything that is known of them.
 */
export function matching(files: readonly ListedFile[], query: string): readonly ListedFile[] {
  const words = query.match(/\S+/g) ?? [];
  if (words.length === 0) return files;
  const capabilities = words.filter(isCapability);
  const parts = words.filter((word) => !isCapability(word)).map((word) => word.toLowerCase());
  return files.filter((file) => {
    if (!capabilities.every((name) => file.findings.summary?.capabilities.includes(name)))
      return false;
    const text = moduleFilterText(file).toLowerCase();
    return parts.every((part) => text.includes(part));
  });
}
