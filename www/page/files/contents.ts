/** What the page can tell of a file's bytes without the wasm. */
import type { Incoming } from "./incoming.ts";

/** A browser refuses to read a file that has changed, so only a copy outlives a rebuild. */
export const MAX_COPIED_BYTES = 64 << 20;
const MAGIC_NUMBER = 0x07230203;
const HEADER_BYTES = 20;
const SNIFFED_BYTES = 256;

export type ContentKind = "binary" | "device" | "report" | "folder export" | "other";

/** A file that cannot be read is left as it is: opening it says why. */
export async function copied(file: Incoming): Promise<Incoming> {
  if (file.content !== file.onDisk || file.content.size > MAX_COPIED_BYTES) return file;
  return new Response(file.content.stream()).blob().then(
    (content) => ({ ...file, content }),
    () => file,
  );
}

/** False if either cannot be read. */
export async function haveSameBytes(a: Blob, b: Blob): Promise<boolean> {
  const STEP_BYTES = 1 << 20;
  const read = async (blob: Blob, start: number) =>
    new Uint8Array(await blob.slice(start, start + STEP_BYTES).arrayBuffer());
  if (a.size !== b.size) return false;
  for (let start = 0; start < a.size; start += STEP_BYTES) {
    const parts = await Promise.all([read(a, start), read(b, start)]).catch(() => undefined);
    if (!parts?.[0].every((byte, index) => byte === parts[1][index])) return false;
  }
  return true;
}

/** Whether the file has changed or gone since the browser handed it over. */
export function hasChangedOnDisk({ onDisk }: Incoming): Promise<boolean> {
  return Promise.resolve(onDisk?.slice(0, 1).arrayBuffer()).then(
    () => false,
    () => true,
  );
}

export function isBinary(start: Uint8Array): boolean {
  if (start.length < HEADER_BYTES) return false;
  const words = new DataView(start.buffer, start.byteOffset);
  return [true, false].some((littleEndian) => words.getUint32(0, littleEndian) === MAGIC_NUMBER);
}

/** Goes by the first bytes, and by the name only where they say nothing. */
export async function kindOf({ path, content }: Incoming): Promise<ContentKind> {
  const sniffed = content.slice(0, SNIFFED_BYTES).arrayBuffer();
  const start = new Uint8Array(await sniffed.catch(() => new ArrayBuffer(0)));
  if (isBinary(start)) return "binary";
  // Without its zeros, ASCII in UTF-16 reads as it does in UTF-8.
  const text = new TextDecoder().decode(start.filter((byte) => byte > 0 && byte < 0xfe));
  if (/^\s*\{\s*"schemaVersion"/.test(text))
    return text.includes('"header"') ? "report" : "folder export";
  // A C initializer also begins with a brace, but no string follows it.
  return /^\s*\{\s*"/.test(text) || /\.json$/i.test(path) ? "device" : "other";
}
