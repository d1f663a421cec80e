// The built wasm, ready to call, as the package gives it to Node.
export * from "../../www/node.ts";
