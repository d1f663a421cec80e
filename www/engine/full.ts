/** What the full build serves: every export of the wasm, and the scripts that run beside it. */
export * from "../../pkg/spirv_inspector.js";
export { default as init } from "../../pkg/spirv_inspector.js";
export { layOut } from "../views/graphs/layout.ts";
export { countArrays, Examiner } from "./jobs/examine.ts";
export { Module } from "./jobs/module.ts";
export { warmUp } from "./jobs/warm-up.ts";
