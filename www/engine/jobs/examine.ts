/** Boils modules down beside the wasm, so that no report crosses to the page. */
import { Device, Module, splitArrays } from "../../../pkg/spirv_inspector.js";
import { isBinary } from "../../page/files/contents.ts";
import type { Findings } from "../../page/scan/findings.ts";
import { summarize, verdictOf } from "../../page/scan/summarize.ts";

export interface DeviceChoice {
  readonly id: number;
  readonly json: object;
  readonly profileName: string;
}

/** A file gives one of these, or one for each array if it is a header with several. */
export interface Examined {
  readonly findings: Findings;
  readonly arrayName?: string;
  /** An array's binary, or the copy of the file that was asked for. */
  readonly copy?: Blob | undefined;
}

/** How many modules a header of several holds, and 0 for one module. Throws if it is neither. */
export function countArrays(input: Uint8Array): number {
  return splitArrays(input).length;
}

export class Examiner {
  readonly #device: { readonly id: number; readonly checker: Device } | undefined;

  constructor(choice: DeviceChoice | undefined) {
    this.#device = choice && {
      id: choice.id,
      checker: new Device(choice.json, choice.profileName),
    };
  }

  /** Throws if the input is not SPIR-V. */
  examine(input: Uint8Array, wantsCopy: boolean): Examined[] {
    const arrays = isBinary(input) ? [] : splitArrays(input);
    if (arrays.length > 0) {
      return arrays.map(({ name, bytes }) => ({
        findings: this.#findings(bytes),
        arrayName: name,
        copy: new Blob([bytes]),
      }));
    }
    const copy = wantsCopy ? new Blob([input as BlobPart]) : undefined;
    return [{ findings: this.#findings(input), copy }];
  }

  free(): void {
    this.#device?.checker.free();
  }

  #findings(input: Uint8Array): Findings {
    const module = new Module(input);
    const size = isBinary(input) ? input.length : module.binary().length;
    const summary = summarize(module.report(), module.validate(), module.hazards(), size);
    // Only a trap skips this, and that discards the whole memory.
    module.free();
    const device = this.#device;
    return {
      summary,
      device: device && verdictOf(device.checker.check(input), summary, device.id),
    };
  }
}
