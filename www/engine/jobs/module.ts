import { type Report, Module as WasmModule } from "../../../pkg/spirv_inspector.js";
import { cArray } from "./c-array.ts";

type Specialization = Readonly<Record<string, string>>;

/** The wasm's class, with the methods that are written in TypeScript. Files cross as blobs, uncopied. */
export class Module extends WasmModule {
  /** It has a name of its own because the small build's `report` takes no options. */
  specialize(specialization: Specialization): Report {
    return this.report({ specialization });
  }

  reportFile(specialization: Specialization): Blob {
    return new Blob([JSON.stringify(this.specialize(specialization), null, 2), "\n"]);
  }

  binaryFile(): Blob {
    return new Blob([this.binary()]);
  }

  cArrayFile(fileName: string): Blob {
    return cArray(fileName, new Uint32Array(this.binary().buffer));
  }
}
