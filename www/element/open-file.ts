import { Module, type Report } from "../../pkg/spirv_inspector.js";
import { allTabs, type NamedTab } from "./tabs.ts";
import { guarded, type TrapError, withGuardedMethods } from "./wasm.ts";

/** A module that is open in wasm, with its report. */
export class OpenFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly module: Module;
  /** The views that have something to show. */
  readonly tabs: readonly NamedTab[];
  report: Report;
  specialization: Readonly<Record<string, string>> = {};

  /** Throws if `bytes` are not SPIR-V. `onTrap` hears of a trap in any later call on the module. */
  constructor(name: string, bytes: Uint8Array, onTrap: (file: OpenFile, error: TrapError) => void) {
    this.name = name;
    this.bytes = bytes;
    this.module = withGuardedMethods(
      guarded(() => new Module(bytes)),
      (error) => onTrap(this, error),
    );
    this.report = this.module.report();
    this.tabs = allTabs.filter((tab) => tab.hasContent?.(this) ?? true);
  }

  specialize(specialization: Readonly<Record<string, string>>): void {
    this.report = this.module.report({ specialization });
    this.specialization = specialization;
  }
}
