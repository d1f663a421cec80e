/** The device that modules are checked against. All viewers on a page share it. */
import type { DeviceFile } from "./device-file.ts";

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

/** Chooses the file's first profile. A wrong file rejects, and leaves the device as it was. */
export async function loadDevice(source: Blob, fileName: string): Promise<void> {
  const { readDeviceFile } = await import("./device-file.ts");
  file = await readDeviceFile(source, fileName);
  chooseDevice(file);
}
