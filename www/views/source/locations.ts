import type { SourceFrame } from "../../../pkg/spirv_inspector.js";
import type { Selection } from "../../element/view.ts";

/** A row of a source file. */
export type RowLocation = Pick<SourceFrame, "file" | "row">;

/** The frame of a selection that the person picked in the detail pane, for the view to show. */
export const pickedFrames = new WeakMap<Selection, RowLocation>();

export function isSameRow(a: RowLocation, b: RowLocation | undefined): boolean {
  return a.file === b?.file && a.row === b.row;
}

export function fileTitle(name: string): string {
  return name.trim() ? name : "(unnamed)";
}

/** `light.glsl:12`, without the folders. */
export function shortLocation(fileName: string, line: number | null): string {
  return `${fileTitle(fileName.split(/[/\\]/).at(-1) ?? "")}:${line}`;
}
