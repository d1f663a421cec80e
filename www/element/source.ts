/** The ways in which a module reaches the element. */
import { isLarge, preload } from "../engine/index.ts";
import { fetchModule } from "./fetch.ts";

export interface Source {
  /** The file's name, if it has one. */
  readonly name: string;
  /** True for what a page's author wrote in the tag, which is not read until it is near the screen. */
  readonly waitsUntilSeen: boolean;
  /** True for what was typed in the editor of an `editable` viewer. */
  readonly isEdit?: boolean;
  read(signal: AbortSignal): Promise<Blob>;
}

/** Copying more than this at once would hold up the page. */
const COPIED_BYTES = 8 << 20;

async function toBlob(bytes: Uint8Array): Promise<Blob> {
  const parts: Blob[] = [];
  for (let start = 0; start < bytes.length; start += COPIED_BYTES) {
    if (start > 0) await new Promise((resolve) => setTimeout(resolve));
    parts.push(new Blob([bytes.slice(start, start + COPIED_BYTES)]));
  }
  return new Blob(parts);
}

/** The engine may read a small module again, and a browser refuses a file that has changed since. */
function snapshot(blob: Blob): Promise<Blob> {
  if (isLarge(blob)) return Promise.resolve(blob);
  return blob.arrayBuffer().then(
    (buffer) => new Blob([buffer]),
    () => blob,
  );
}

export function bytesSource(bytes: Uint8Array | ArrayBuffer): Source {
  const view = ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
  return { name: "", waitsUntilSeen: false, read: () => toBlob(view) };
}

export function blobSource(blob: Blob): Source {
  return {
    name: blob instanceof File ? blob.name : "",
    waitsUntilSeen: false,
    read: () => snapshot(blob),
  };
}

export function textSource(text: string): Source {
  const read = async () => {
    preload();
    return new Blob([text]);
  };
  return { name: "", waitsUntilSeen: true, read };
}

export function urlSource(src: string): Source {
  return {
    name: nameInUrl(src),
    waitsUntilSeen: true,
    read: (signal) => fetchModule(src, { signal }),
  };
}

export function nameInUrl(src: string): string {
  if (/^(blob|data):/.test(src)) return "";
  const name =
    src
      .replace(/[?#].*/s, "")
      .split("/")
      .at(-1) ?? "";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** The text written inside the tag, without what is meant for a named slot. */
export function inlineText(element: Element): string {
  const isContent = (node: Node) => node instanceof Text || (node instanceof Element && !node.slot);
  const text = [...element.childNodes]
    .filter(isContent)
    .map((node) => node.textContent)
    .join("");
  return text.trim() === "" ? "" : text;
}
