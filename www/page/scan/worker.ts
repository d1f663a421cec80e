/** Reads many files off the main thread. Each module is closed before the next is opened. */
import { Device, inspect } from "../../../pkg/spirv_inspector.js";
import { full, guarded, onRestart } from "../../element/wasm.ts";
import { messageOf } from "../../ui/format.ts";
import { arraysIn } from "../files/arrays.ts";
import { isBinary, readContent } from "../files/read.ts";
import { type Findings, summarize, verdictOf } from "./findings.ts";

export interface DeviceChoice {
  readonly id: number;
  readonly json: object;
  readonly profileName: string;
}

/** The device, if there is one, comes first and once. Each batch of files is answered. */
export type Request = { readonly device: DeviceChoice } | { readonly files: readonly Blob[] };

/** A file gives one of these, or one for each array if it is a header with several. */
export interface Scanned {
  readonly findings: Findings;
  readonly array?: { readonly name: string; readonly content: Blob };
}

let choice: DeviceChoice | undefined;
let device: Device | undefined;
onRestart(() => {
  device = undefined;
});

function examine(bytes: Uint8Array): Findings {
  try {
    return guarded(() => {
      const summary = summarize(inspect(bytes));
      if (!choice) return { summary };
      device ??= new Device(choice.json, choice.profileName);
      return { summary, device: verdictOf(device.check(bytes), summary, choice.id) };
    });
  } catch (error) {
    return { error: messageOf(error) };
  }
}

async function scanFile(content: Blob): Promise<Scanned[]> {
  try {
    const bytes = await readContent(await full.load(), content);
    const arrays = isBinary(bytes) ? [] : await arraysIn(bytes);
    if (arrays.length === 0) return [{ findings: examine(bytes) }];
    return arrays.map(({ name, bytes }) => ({
      findings: examine(bytes),
      array: { name, content: new Blob([bytes as BlobPart]) },
    }));
  } catch (error) {
    return [{ findings: { error: messageOf(error) } }];
  }
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  if ("device" in data) choice = data.device;
  else postMessage(await Promise.all(data.files.map(scanFile)));
});
