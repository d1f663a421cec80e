/** Fetches a `src`, with errors that name the cause. */
import { loadAnyBuild } from "./builds.ts";

export async function fetchModule(src: string, signal: AbortSignal): Promise<Uint8Array> {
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
  const bytes = await readWithinLimit(response);
  if (isWebPage(bytes)) {
    throw new Error(
      `${url} is an HTML page, not a module. Check the address: it must lead to the raw file.`,
    );
  }
  return bytes;
}

/** Gives up as soon as the body is known to be too large, whatever its header claims. */
async function readWithinLimit({ body, headers, url }: Response): Promise<Uint8Array> {
  const reader = body?.getReader();
  const build = await loadAnyBuild();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (;;) {
    build.checkInputSize(Math.max(size, Number(headers.get("Content-Length"))));
    const next = await reader?.read().catch((cause: unknown) => {
      throw new Error(`The download of ${url} broke off.`, { cause });
    });
    if (!next?.value) return joined(chunks, size);
    chunks.push(next.value);
    size += next.value.length;
  }
}

function joined(chunks: readonly Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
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
function isWebPage(bytes: Uint8Array): boolean {
  const SNIFFED_BYTES = 256;
  const start = new TextDecoder().decode(bytes.subarray(0, SNIFFED_BYTES));
  return /^\s*<(!doctype|!--|html|head|body)/i.test(start);
}
