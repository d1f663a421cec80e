/** The ways in which a module reaches the element. */
import { loadAnyBuild, loadFullBuild } from "./builds.ts";
import { fetchModule } from "./fetch.ts";

export interface Source {
  /** The file's name, if it has one. */
  readonly name: string;
  /** True for what a page's author wrote in the tag, which is not read until it is near the screen. */
  readonly waitsUntilSeen: boolean;
  read(signal: AbortSignal): Promise<Uint8Array>;
}

export function bytesSource(bytes: Uint8Array | ArrayBuffer): Source {
  const view = ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
  return { name: "", waitsUntilSeen: false, read: async () => view };
}

export function blobSource(blob: Blob): Source {
  return {
    name: blob instanceof File ? blob.name : "",
    waitsUntilSeen: false,
    read: async () => (await loadAnyBuild()).readBlob(blob),
  };
}

export function textSource(text: string): Source {
  // Only the full build reads text, so asking for it now spares the page the lite one.
  const read = () => loadFullBuild().then(() => new TextEncoder().encode(text));
  return { name: "", waitsUntilSeen: true, read };
}

export function urlSource(src: string): Source {
  return { name: nameInUrl(src), waitsUntilSeen: true, read: (signal) => fetchModule(src, signal) };
}

function nameInUrl(src: string): string {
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
