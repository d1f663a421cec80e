// `capped.ts <call> <file>`: makes one call and prints what it says, as a line for each message.
// limits.test.ts starts it with a cap on its memory.
import { readFileSync } from "node:fs";
import * as wasm from "../../support/wasm.ts";

const CALLS = {
  inspect: (input: Buffer) => wasm.inspect(input).diagnostics.map((it) => it.message),
  validate: (input: Buffer) => wasm.validate(input).diagnostics.map((it) => it.message),
  disassemble: (input: Buffer) => wasm.disassemble(input),
  assemble: (input: Buffer) => wasm.assemble(input.toString()),
  checkDevice: (input: Buffer) =>
    wasm.checkDevice(input, {
      capabilities: { device: {} },
      profiles: { VP_TEST_device: { "api-version": "1.3.0", capabilities: ["device"] } },
    }),
  inspectPipeline: (input: Buffer) => wasm.inspectPipeline([input]),
  diff: (input: Buffer) => wasm.diff(input, input),
  readBlob: (input: Buffer) => wasm.readBlob(new Blob([input as Uint8Array<ArrayBuffer>])),
  Module: (input: Buffer) => new wasm.Module(input),
};

export type Call = keyof typeof CALLS;

const [call, path = ""] = process.argv.slice(2);
try {
  const result = await CALLS[call as Call](readFileSync(path));
  console.log(Array.isArray(result) ? result.join("\n") : "accepted");
} catch (error) {
  console.log(String(error));
}
