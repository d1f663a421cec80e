/**
 * The choice between the two builds of the wasm. The lite one keeps the first view's download small:
 * it opens binaries, and serves the report and the listing.
 */
import init, { checkInputSize, Module, readBlob, restart } from "../../pkg/lite/spirv_inspector.js";
import { Build } from "./build.ts";

const lite = new Build({ init, checkInputSize, Module, readBlob, restart });

let isFullBuildWanted = false;

export async function loadFullBuild(): Promise<Build> {
  isFullBuildWanted = true;
  return (Build.full ?? (await import("./wasm.ts")).full).load();
}

/** The lite build, unless something on the page needs the full one anyway. */
export function loadAnyBuild(): Promise<Build> {
  return isFullBuildWanted || Build.full?.isWanted ? loadFullBuild() : lite.load();
}
