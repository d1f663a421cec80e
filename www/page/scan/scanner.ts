import { currentDevice } from "../../views/requirements/device-store.ts";
import type { Incoming } from "../files/incoming.ts";
import type { Task } from "../files/tasks.ts";
import type { Findings } from "./findings.ts";
import type { DeviceChoice, Request, Scanned } from "./worker.ts";

/** A batch is read all at once, which hides the disk's delay, so its size bounds the memory. */
const BATCH_FILES = 64;
const BATCH_BYTES = 8 << 20;

let lastDevice: { device: object | undefined; id: number } = { device: undefined, id: 0 };

/** The device that modules are checked against, with a number that changes when it does. */
export function deviceChoice(): DeviceChoice | undefined {
  const device = currentDevice();
  if (device !== lastDevice.device) lastDevice = { device, id: lastDevice.id + 1 };
  return device && { id: lastDevice.id, json: device.json, profileName: device.profileName };
}

/** Whether a module has been read, and checked against the present device if there is one. */
export function isUpToDate({ summary, device }: Findings): boolean {
  const deviceId = deviceChoice()?.id;
  return summary !== undefined && (deviceId === undefined || device?.deviceId === deviceId);
}

function* batchesOf<File extends Incoming>(files: readonly File[]): Generator<File[]> {
  let batch: File[] = [];
  let bytes = 0;
  for (const file of files) {
    if (
      batch.length === BATCH_FILES ||
      (batch.length > 0 && bytes + file.content.size > BATCH_BYTES)
    ) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(file);
    bytes += file.content.size;
  }
  if (batch.length > 0) yield batch;
}

function ask(worker: Worker, request: Request, signal: AbortSignal): Promise<Scanned[][]> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.onabort = () => reject(signal.reason);
    worker.onmessage = ({ data }: MessageEvent<Scanned[][]>) => resolve(data);
    worker.onerror = ({ message }) =>
      reject(new Error(`Reading the files failed: ${message ?? "the worker did not load"}.`));
    worker.postMessage(request);
  });
}

/** Examines `files` in a worker, whose memory goes with it at the end. */
export async function scan<File extends Incoming>(
  files: readonly File[],
  task: Task,
  onScanned: (file: File, scanned: Scanned) => void,
): Promise<void> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  try {
    const device = deviceChoice();
    if (device) worker.postMessage({ device } satisfies Request);
    for (const batch of batchesOf(files)) {
      const results = await ask(
        worker,
        { files: batch.map(({ content }) => content) },
        task.signal,
      );
      for (const [index, file] of batch.entries()) {
        for (const scanned of results[index] ?? []) onScanned(file, scanned);
      }
      task.advance(batch.length);
    }
  } finally {
    worker.terminate();
  }
}
