import type { Diagnostic } from "../../pkg/spirv_inspector.js";

/** All that is known to be wrong or risky in a module: from reading it, validation and hazards. */
export class Findings {
  readonly all: readonly Diagnostic[];
  readonly errorCount: number;
  readonly #byInstruction: ReadonlyMap<number | null, readonly Diagnostic[]>;

  /** Validation repeats what reading has found. The first list that has a finding gives it. */
  constructor(...lists: readonly (readonly Diagnostic[])[]) {
    const keyOf = ({ code, byteOffset, message }: Diagnostic) => `${code} ${byteOffset} ${message}`;
    this.all = lists.reduce((known, list) => {
      const keys = new Set(known.map(keyOf));
      return known.concat(list.filter((finding) => !keys.has(keyOf(finding))));
    });
    this.errorCount = this.all.filter(isError).length;
    this.#byInstruction = Map.groupBy(this.all, ({ instruction }) => instruction);
  }

  get warningCount(): number {
    return this.all.length - this.errorCount;
  }

  at(instruction: number): readonly Diagnostic[] {
    return this.#byInstruction.get(instruction) ?? [];
  }
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}
