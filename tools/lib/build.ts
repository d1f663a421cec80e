import { build as buildSite } from "vite";
import { ROOT } from "./paths.ts";
import { buildWasm } from "./wasm-pack.ts";

/** Builds the wasm into pkg/ and the site into dist/. */
export async function build(profile?: string): Promise<void> {
  buildWasm(profile);
  await buildSite({ root: ROOT, logLevel: "warn" });
}
