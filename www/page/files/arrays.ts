import { type NamedBinary, splitArrays } from "../../../pkg/spirv_inspector.js";
import { guarded, loadWasm } from "../../element/wasm.ts";

/** The modules of a header that has several. Empty for other input that opens, and throws for the rest. */
export async function arraysIn(bytes: Uint8Array): Promise<NamedBinary[]> {
  await loadWasm();
  return guarded(() => splitArrays(bytes));
}
