/** The ways in which a module reaches the element. */
import { loadAnyBuild, loadFullBuild } from "./builds.ts";

export interface Source {
  /** The file's name, if it has one. */
  readonly name: string;
  /** True for what a page's author wrote in the tag, which is not read until it is near the screen. */
  readonly waitsUntilSeen: boolean;
  read(signal: AbortSignal): Promise<Uint8Array>;
}

async function readWithinLimit(blob: Blob): Promise<Uint8Array> {
  return (await loadAnyBuild()).readBlob(blob);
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
    read: () => readWithinLimit(blob),
  };
}

export function textSource(text: string): Source {
  // Only the full build reads text, so asking for it now spares the page the lite one.
  const read = () => loadFullBuild().then(() => new TextEncoder().encode(text));
  return { name: "", waitsUntilSeen: true, read };
}

export function urlSource(src: string): Source {
  const read = async (signal: AbortSignal) => readWithinLimit(await fetchBlob(src, signal));
  return { name: nameInUrl(src), waitsUntilSeen: true, read };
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

async function fetchBlob(src: string, signal: AbortSignal): Promise<Blob> {
  const url = URL.parse(src, document.baseURI);
  if (!url) throw new Error(`"${src}" is not a URL.`);
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    throw new Error(`Could not fetch ${url}. ${whyUnreachable(url)}`, { cause });
  });
  if (!response.ok) {
    throw new Error(
      `Could not fetch ${url}. The server answered ${`${response.status} ${response.statusText}`.trim()}.`,
    );
  }
  const blob = await response.blob();
  if (await isWebPage(blob)) {
    throw new Error(
      `${url} is an HTML page, not a module. Check the address: it must lead to the raw file.`,
    );
  }
  return blob;
}

/** A browser tells a script nothing about why a request failed, so this lists what it can be. */
function whyUnreachable(url: URL): string {
  if (url.protocol === "file:")
    return "Browsers do not fetch file: addresses. Serve the page over HTTP.";
  if (url.origin === location.origin)
    return "The server is unreachable, or the page's connect-src policy forbids it.";
  return "The server is unreachable or does not allow this site to read it (CORS): it must send Access-Control-Allow-Origin, and the page's connect-src policy must allow it.";
}

/** Goes by content, since some servers call every unknown file `text/html`. */
async function isWebPage(blob: Blob): Promise<boolean> {
  const SNIFFED_BYTES = 256;
  return /^\s*<(!doctype|!--|html|head|body)/i.test(await blob.slice(0, SNIFFED_BYTES).text());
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
