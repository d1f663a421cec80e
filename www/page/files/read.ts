import type { Build } from "../../element/build.ts";

const MAGIC_NUMBER = 0x07230203;
const HEADER_BYTES = 20;

/** Throws if `content` is over the limit, before any of it is read. */
export function readContent(build: Build, content: Blob): Promise<Uint8Array> {
  return build.readBlob(content).catch((cause: unknown) => {
    if (!(cause instanceof DOMException)) throw cause;
    const advice = "If it has changed or moved since it was opened, open it again.";
    throw new Error(`The file cannot be read. ${advice}`, { cause });
  });
}

/** A binary always opens, and in the lite build. Only the full one can tell what anything else is. */
export function isBinary(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_BYTES) return false;
  const words = new DataView(bytes.buffer, bytes.byteOffset);
  return [true, false].some((littleEndian) => words.getUint32(0, littleEndian) === MAGIC_NUMBER);
}
