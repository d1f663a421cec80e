/** The part of the editor that is always downloaded. */

/** The text of a larger module takes too long to check between keystrokes. */
export const MAX_EDITED_BYTES = 4 << 20;

export function canEdit(moduleBytes: number): boolean {
  return moduleBytes <= MAX_EDITED_BYTES;
}

/** Defines `<spirv-editor>`. */
export async function loadEditor(): Promise<void> {
  await import("./editor.ts");
}
