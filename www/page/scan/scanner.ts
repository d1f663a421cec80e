import { withExaminer } from "../../engine/index.ts";
import type { DeviceChoice, Examined } from "../../engine/jobs/examine.ts";
import { messageOf } from "../../ui/format.ts";
import { currentDevice } from "../../views/requirements/device-store.ts";
import { MAX_COPIED_BYTES } from "../files/contents.ts";
import type { Incoming } from "../files/incoming.ts";
import type { Task } from "../files/tasks.ts";
import { loadVocabulary } from "../vocabulary.ts";
import type { Findings } from "./findings.ts";

/** A batch is read all at once, which hides the disk's delay, so its size bounds the memory. */
const BATCH_FILES = 64;
const BATCH_BYTES = 8 << 20;
/** The copies of one folder's modules, which let its next build be compared with this one. */
const ALL_COPIES_BYTES = 256 << 20;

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

/** Examines `files` a batch at a time. A file that is not a module gets its error as its findings. */
export async function scan<File extends Incoming>(
  files: readonly File[],
  task: Task,
  onBatch: (batch: readonly (readonly [File, Examined])[]) => unknown,
): Promise<void> {
  let bytesLeft = ALL_COPIES_BYTES;
  const wantsCopy = ({ content, onDisk }: File) =>
    content === onDisk && content.size <= Math.min(bytesLeft, MAX_COPIED_BYTES);
  const bytes = files.reduce((sum, { content }) => sum + content.size, 0);

  await withExaminer(deviceChoice(), bytes, task.signal, async (examiner) => {
    const examine = async (file: File) => {
      const found = await examiner.ask
        .examine(file.content, wantsCopy(file))
        .catch((error: unknown): Examined[] => [{ findings: { error: messageOf(error) } }]);
      for (const { copy } of found) bytesLeft -= copy?.size ?? 0;
      return found.map((examined) => [file, examined] as const);
    };
    await loadVocabulary();
    for (const batch of batchesOf(files)) {
      await onBatch((await Promise.all(batch.map(examine))).flat());
      task.advance(batch.length);
    }
  });
}
