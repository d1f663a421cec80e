import type { Diagnostic, Report } from "../../pkg/spirv_inspector.js";
import type { Settings } from "./open-file.ts";

/** The `detail` of each event that the element fires. All bubble and are composed. */
export interface SpirvEventDetails {
  /** A module is open and its first view is drawn. */
  "spirv-load": { readonly report: Report };
  "spirv-error": { readonly message: string };
  /** The person changed one of these. Setting the properties fires nothing. */
  "spirv-navigate": {
    readonly view: string;
    readonly beside: string;
    readonly selection: string;
    readonly entryPoint: string;
  };
  /** The person changed one of these. */
  "spirv-change": Settings & { readonly split: number };
  /** A new build of the same `lineage` is about to be shown, in which these stand for what they were. */
  "spirv-rebuild": {
    readonly selection: string;
    readonly names: Readonly<Record<string, string>>;
  };
  /** Validation and the search for hazards have finished. */
  "spirv-validate": {
    readonly valid: boolean;
    readonly environment: string;
    readonly unchecked: readonly string[];
    readonly diagnostics: readonly Diagnostic[];
  };
}

type SpirvEvents = { [Name in keyof SpirvEventDetails]: CustomEvent<SpirvEventDetails[Name]> };

declare global {
  interface GlobalEventHandlersEventMap extends SpirvEvents {}
}

export function fire<Name extends keyof SpirvEventDetails>(
  target: EventTarget,
  name: Name,
  detail: SpirvEventDetails[Name],
): void {
  target.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
}
