/** Fetches a `src`, with errors that name the cause. */
import { checkInputSize } from "../engine/index.ts";

export async function fetchModule(src: string, options: RequestInit): Promise<Blob> {
  const url = URL.parse(src, document.baseURI);
  if (!url) throw new Error(`"${src}" is not a URL.`);
  // The engine starts while the server is asked.
  checkInputSize(0).catch(() => {});
  const response = await fetch(url, options).catch((cause: unknown) => {
    throw new Error(`Could not fetch ${url}. ${whyUnreachable(url)}`, { cause });
  });
  if (!response.ok) {
    throw new Error(
      `Could not fetch ${url}. The server answered ${`${response.status} ${response.statusText}`.trim()}.`,
    );
  }
  const content = await readWithinLimit(response);
  if (await isWebPage(content)) {
    throw new Error(
      `${url} is an HTML page, not a module. Check the address: it must lead to the raw file.`,
    );
  }
  return content;
}

/** Gives up as soon as the body is known to be too large, whatever its header claims. */
async function readWithinLimit({ body, headers, url }: Response): Promise<Blob> {
  const reader = body?.getReader();
  // Each part is checked, and copied out of the page's heap, as a whole.
  const PART_BYTES = 4 << 20;
  const parts: Blob[] = [];
  let chunks: BlobPart[] = [];
  let size = 0;
  await checkInputSize(Number(headers.get("Content-Length")));
  for (;;) {
    const next = await reader?.read().catch((cause: unknown) => {
      throw new Error(`The download of ${url} broke off.`, { cause });
    });
    if (!next?.value) return new Blob([...parts, ...chunks]);
    chunks.push(next.value);
    size += next.value.length;
    if (size < (parts.length + 1) * PART_BYTES) continue;
    await checkInputSize(size);
    parts.push(new Blob(chunks));
    chunks = [];
  }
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
async function isWebPage(content: Blob): Promise<boolean> {
  const SNIFFED_BYTES = 256;
  const start = await content.slice(0, SNIFFED_BYTES).text();
  return /^\s*<(!doctype|!--|html|head|body)/i.test(start);
}
