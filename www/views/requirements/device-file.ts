/** Reads device descriptions. */
import type { ProfileName } from "../../../pkg/spirv_inspector.js";
import { engine } from "../../engine/index.ts";
import { formatBytes, messageOf } from "../../ui/format.ts";

/** Fifty times the size of a real description. */
const MAX_FILE_BYTES = 16 * 1024 * 1024;

export interface DeviceFile {
  readonly fileName: string;
  /** As `checkDevice` and `Device` take it. */
  readonly json: object;
  readonly profiles: readonly ProfileName[];
}

/** PowerShell saves what is redirected to a file as UTF-16. */
async function textOf(source: Blob): Promise<string> {
  const bytes = new Uint8Array(await source.arrayBuffer());
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  return new TextDecoder(isUtf16 ? "utf-16le" : "utf-8").decode(bytes);
}

export async function readDeviceFile(source: Blob, fileName: string): Promise<DeviceFile> {
  if (source.size > MAX_FILE_BYTES) {
    throw new Error(`A device description is never over ${formatBytes(MAX_FILE_BYTES)}.`);
  }
  const text = await textOf(source);
  let json: object;
  try {
    json = JSON.parse(text);
  } catch (cause) {
    const advice = "Use the file that `vulkaninfo --json` writes, not what it prints.";
    throw new Error(`This is not JSON (${messageOf(cause)}). ${advice}`, { cause });
  }
  return { fileName, json, profiles: await engine.ask.deviceProfiles(json) };
}
