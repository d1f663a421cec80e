/**
 * A link that holds a module in its fragment, which browsers never send to a server.
 * Links outlive releases: docs/page.md describes the format, and a change needs a new version.
 */

import type { Settings } from "../../element/open-file.ts";
import { formatBytes, formatCount } from "../../ui/format.ts";

/** Version 2 adds the settings. A link without any is written as version 1, which more pages read. */
const VERSIONS = ["1", "2"];
const SETTINGS = ["specialization", "names"] as const;
/** Longer links are cut short by much of what carries them. */
export const MAX_FRAGMENT_CHARACTERS = 100_000;
export const MAX_SHARED_BYTES = 4 << 20;
/** Deflate expands about a thousandfold at most, so the cap is overshot by a megabyte at most. */
const INFLATE_STEP_BYTES = 1024;

const DAMAGED = "This link is damaged: it was probably cut short when it was copied.";

export interface SharedModule {
  readonly name: string;
  readonly content: Blob;
  readonly settings?: Settings | undefined;
}

/** The fragment, without its `#`. Throws if the module is too large for a link. */
export async function encodeShared({ name, content, settings }: SharedModule): Promise<string> {
  const tooLarge = `${name} is too large for a link`;
  if (content.size > MAX_SHARED_BYTES) {
    throw new Error(`${tooLarge}: the limit is ${formatBytes(MAX_SHARED_BYTES)}. Send the file.`);
  }
  const deflated = new Response(content.stream().pipeThrough(new CompressionStream("deflate")));
  const data = toBase64Url(new Uint8Array(await deflated.arrayBuffer()));
  const set = SETTINGS.filter((field) => Object.keys(settings?.[field] ?? {}).length > 0);
  const fragment = new URLSearchParams([
    ["share", set.length > 0 ? "2" : "1"],
    ["name", name],
    ...set.map((field) => [field, JSON.stringify(settings?.[field])]),
    // Last, so that its checksum notices any link that was cut short.
    ["data", data],
  ]).toString();
  if (fragment.length > MAX_FRAGMENT_CHARACTERS) {
    const [length, limit] = [fragment.length, MAX_FRAGMENT_CHARACTERS].map(formatCount);
    throw new Error(
      `${tooLarge}: it takes ${length} characters, and the limit is ${limit}. Send the file.`,
    );
  }
  return fragment;
}

/** Throws if the link is damaged, of another version or over a limit. */
export async function decodeShared(fragment: string): Promise<SharedModule> {
  const fields = new URLSearchParams(fragment);
  if (!VERSIONS.includes(fields.get("share") ?? "")) {
    throw new Error(
      `This link is in a format that this page does not know: it reads version ${VERSIONS.join(" and ")}. Open it in a newer SPIR-V Inspector.`,
    );
  }
  if (fragment.length > MAX_FRAGMENT_CHARACTERS) {
    throw new Error(
      `This link is over the limit of ${formatCount(MAX_FRAGMENT_CHARACTERS)} characters.`,
    );
  }
  const content = await inflate(fields.get("data") ?? "").catch((cause: unknown) => {
    throw new Error(DAMAGED, { cause });
  });
  if (content.size > MAX_SHARED_BYTES) {
    throw new Error(
      `This link expands to more than the limit of ${formatBytes(MAX_SHARED_BYTES)}.`,
    );
  }
  const settings = {
    specialization: textsByNumber(fields.get("specialization")),
    names: textsByNumber(fields.get("names")),
  };
  return { name: fields.get("name") || "shared.spv", content, settings };
}

function textsByNumber(json: string | null): Record<string, string> {
  const isSound = ([key, value]: [string, unknown]) =>
    /^\d+$/.test(key) && typeof value === "string";
  try {
    const entries = Object.entries<string>(JSON.parse(json ?? "{}"));
    if (entries.every(isSound)) return Object.fromEntries(entries);
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
  throw new Error(DAMAGED);
}

/** Stops as soon as the result is over the cap. */
async function inflate(data: string): Promise<Blob> {
  const reader = inSteps(fromBase64Url(data))
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  while (size <= MAX_SHARED_BYTES) {
    const { done, value } = await reader.read();
    if (done) break;
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return new Blob(parts);
}

function inSteps(bytes: Uint8Array): ReadableStream<BufferSource> {
  let start = 0;
  return new ReadableStream({
    pull(controller) {
      if (start >= bytes.length) return controller.close();
      controller.enqueue(bytes.slice(start, start + INFLATE_STEP_BYTES));
      start += INFLATE_STEP_BYTES;
    },
  });
}

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
