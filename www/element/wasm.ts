/** The full build of the wasm, for code that calls the package's functions itself. */
import init, { checkInputSize, Module, readBlob, restart } from "../../pkg/spirv_inspector.js";
import { Build } from "./build.ts";

export { onRestart, TrapError } from "./build.ts";

export const full = new Build({ init, checkInputSize, Module, readBlob, restart });
Build.full = full;

export async function loadWasm(): Promise<void> {
  await full.load();
}

export const guarded = full.guarded.bind(full);
export const withGuardedMethods = full.withGuardedMethods.bind(full);
