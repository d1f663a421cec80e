// The package's entry in Node, which cannot fetch a file: the functions work as soon as imported.
import { readFileSync } from "node:fs";
import { initSync } from "../pkg/spirv_inspector.js";

export * from "../pkg/spirv_inspector.js";
// Has nothing left to do, but lets one script run both here and in a browser.
export { default } from "../pkg/spirv_inspector.js";

initSync({ module: readFileSync(new URL("../pkg/spirv_inspector_bg.wasm", import.meta.url)) });
