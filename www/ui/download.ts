/** A browser reads the address some time after the click, and does not say when it is done. */
const REVOKE_AFTER_MS = 60_000;

/** Saves `content` as a file on the person's machine. */
export function download(fileName: string, content: string | Uint8Array | Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: "application/octet-stream" }),
  );
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS);
}
