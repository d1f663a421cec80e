import { type Report, Module as WasmModule } from "../../../pkg/spirv_inspector.js";
import type { InPieces, ListName } from "../report.ts";
import { cArray } from "./c-array.ts";

type Texts = Readonly<Record<string, string>>;

const ITEMS_PER_PIECE = 5000;

/** The wasm's class, with the methods that are written in TypeScript. Files cross as blobs, uncopied. */
export class Module extends WasmModule {
  inPieces(name: ListName | "outline"): InPieces {
    const parts: Partial<Report> = name === "outline" ? this.outline() : { [name]: this[name]() };
    const pieces = Object.entries(parts).flatMap(([list, items]) => {
      const slices: Blob[] = [];
      if (!Array.isArray(items) || items.length <= ITEMS_PER_PIECE) return [];
      for (let start = 0; start < items.length; start += ITEMS_PER_PIECE)
        slices.push(new Blob([JSON.stringify(items.slice(start, start + ITEMS_PER_PIECE))]));
      items.length = 0;
      return slices.map((slice) => ({ list: list as keyof Report, items: slice }));
    });
    return { parts, pieces };
  }

  /** Throws, and changes nothing, if a value is refused. */
  specialize(specialization: Texts): void {
    this.report({ specialization });
  }

  reportFile(): Blob {
    return new Blob([JSON.stringify(JSON.parse(this.reportText()), null, 2), "\n"]);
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
