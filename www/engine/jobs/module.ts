import { type Report, Module as WasmModule } from "../../../pkg/spirv_inspector.js";
import type { ReportInParts } from "../report.ts";
import { cArray } from "./c-array.ts";

type Texts = Readonly<Record<string, string>>;

const ITEMS_PER_PART = 5000;

/** The wasm's class, with the methods that are written in TypeScript. Files cross as blobs, uncopied. */
export class Module extends WasmModule {
  #specialization: Texts = {};

  reportInParts(): ReportInParts {
    const report = this.report({ specialization: this.#specialization });
    const parts = Object.entries(report).flatMap(([list, items]) => {
      const slices: Blob[] = [];
      if (!Array.isArray(items) || items.length <= ITEMS_PER_PART) return [];
      for (let start = 0; start < items.length; start += ITEMS_PER_PART)
        slices.push(new Blob([JSON.stringify(items.slice(start, start + ITEMS_PER_PART))]));
      items.length = 0;
      return slices.map((slice) => ({ list: list as keyof Report, items: slice }));
    });
    return { report, parts };
  }

  /** Throws, and changes nothing, if a value is refused. */
  specialize(specialization: Texts): void {
    this.report({ specialization });
    this.#specialization = specialization;
  }

  reportFile(): Blob {
    const report = this.report({ specialization: this.#specialization });
    return new Blob([JSON.stringify(report, null, 2), "\n"]);
  }

  binaryFile(): Blob {
    return new Blob([this.binary()]);
  }

  strippedFile(): Blob {
    return new Blob([this.stripped()]);
  }

  cArrayFile(fileName: string): Blob {
    return cArray(fileName, new Uint32Array(this.binary().buffer));
  }
}
