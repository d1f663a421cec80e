import type { Module, Report } from "../../pkg/spirv_inspector.js";
import { Build, type TrapError } from "./build.ts";
import { allTabs, type NamedTab } from "./tabs.ts";

type TrapListener = (file: OpenFile, error: TrapError) => void;

/** A module that is open in wasm, with its report. */
export class OpenFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** The views that have something to show. */
  readonly tabs: readonly NamedTab[];
  build: Build;
  module: Module;
  report: Report;
  specialization: Readonly<Record<string, string>> = {};

  readonly #onTrap: (error: TrapError) => void;
  /** It stays open after a move to the full build, since it may hold the listing's folds. */
  readonly #firstModule: Module;

  /** Throws if `bytes` are not SPIR-V. `onTrap` hears of a trap in any later call on the module. */
  constructor(build: Build, name: string, bytes: Uint8Array, onTrap: TrapListener) {
    this.build = build;
    this.name = name;
    this.bytes = bytes;
    this.#onTrap = (error) => onTrap(this, error);
    this.module = this.#firstModule = build.open(bytes, this.#onTrap);
    this.report = this.module.report();
    this.tabs = allTabs.filter((tab) => tab.hasContent?.(this) ?? true);
  }

  get isLite(): boolean {
    return this.build !== Build.full;
  }

  /** Moves to the full build, if that has loaded. */
  leaveLiteBuild(): void {
    if (!this.isLite || !Build.full?.isLoaded) return;
    this.build = Build.full;
    this.module = this.build.open(this.bytes, this.#onTrap);
  }

  specialize(specialization: Readonly<Record<string, string>>): void {
    this.report = this.module.report({ specialization });
    this.specialization = specialization;
  }

  close(): void {
    for (const module of new Set([this.#firstModule, this.module])) module.free();
  }
}
