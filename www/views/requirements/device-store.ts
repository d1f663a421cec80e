/** The device that modules are checked against. All viewers on a page share it. */
import { deviceProfiles, type ProfileName } from "../../../pkg/spirv_inspector.js";
import { guarded, loadWasm } from "../../element/wasm.ts";
import { formatBytes, messageOf } from "../../ui/format.ts";

/** Fifty times the size of a real description. */
const MAX_FILE_BYTES = 16 * 1024 * 1024;

export interface DeviceFile {
  readonly fileName: string;
  /** As `checkDevice` and `Device` take it. */
  readonly json: object;
  readonly profiles: readonly ProfileName[];
}

export interface ChosenDevice extends DeviceFile {
  /** The profile's label, for people. */
  readonly name: string;
  /** The profile's key in the file. */
  readonly profileName: string;
}

let file: DeviceFile | undefined;
let chosen: ChosenDevice | undefined;
const listeners = new Set<() => void>();

export function currentDevice(): ChosenDevice | undefined {
  return chosen;
}

/** The last file that was loaded, though another device may be chosen. */
export function loadedFile(): DeviceFile | undefined {
  return file;
}

/** Returns how to stop. */
export function onDeviceChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Without a file, no device is chosen. Without a profile, the file's first is. */
export function chooseDevice(from?: DeviceFile, profile = from?.profiles[0]): void {
  chosen = from && profile && { ...from, name: profile.label, profileName: profile.name };
  for (const listener of listeners) listener();
}

/** Throws if the JSON describes no device. */
export function describeFile(fileName: string, json: object): DeviceFile {
  return { fileName, json, profiles: guarded(() => deviceProfiles(json)) };
}

/** Chooses the file's first profile. A wrong file rejects, and leaves the device as it was. */
export async function loadDevice(source: string | Blob, fileName: string): Promise<void> {
  if (typeof source !== "string" && source.size > MAX_FILE_BYTES) {
    throw new Error(`A device description is never over ${formatBytes(MAX_FILE_BYTES)}.`);
  }
  const text = typeof source === "string" ? source : await source.text();
  let json: object;
  try {
    json = JSON.parse(text);
  } catch (cause) {
    const advice = "Use the file that `vulkaninfo --json` writes, not what it prints.";
    throw new Error(`This is not JSON (${messageOf(cause)}). ${advice}`, { cause });
  }
  await loadWasm();
  file = describeFile(fileName, json);
  chooseDevice(file);
}
