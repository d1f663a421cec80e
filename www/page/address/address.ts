/** What the page's URL says: where the modules come from, and the place in them. */
import { urlSource } from "../../element/source.ts";
import { exampleUrls } from "../examples.ts";
import type { Incoming } from "../files/incoming.ts";
import { decodeShared, isShareFragment } from "./share-link.ts";

/** The part of a URL that leads to modules. Files from the person's machine have none. */
export interface Address {
  /** Without its `?`. */
  readonly query: string;
  /** Without its `#`. */
  readonly fragment: string;
}

export interface Place {
  /** A tab of the element, a view of several files, or empty for the first tab. */
  readonly view: string;
  /** `%42`, `#310` or empty. */
  readonly selection: string;
  /** As the element's `entry-point` attribute takes it. Empty for all. */
  readonly entryPoint: string;
}

export interface Link extends Place {
  readonly address: Address | undefined;
  /** Which file, if the address leads to several. */
  readonly fileName: string;
}

/** The fields of a link that stand in the query, each with its parameter. */
const PARAMETERS = {
  fileName: "file",
  view: "view",
  selection: "select",
  entryPoint: "entry-point",
};

export function isSameAddress(a: Address | undefined, b: Address | undefined): boolean {
  return a !== undefined && a.query === b?.query && a.fragment === b.fragment;
}

export function parseLink(url: URL): Link {
  const query = new URLSearchParams(url.search);
  const take = (field: keyof typeof PARAMETERS) => {
    const value = query.get(PARAMETERS[field]) ?? "";
    query.delete(PARAMETERS[field]);
    return value;
  };
  const fields = {
    fileName: take("fileName"),
    view: take("view").toLowerCase(),
    selection: take("selection"),
    entryPoint: take("entryPoint"),
  };
  const fragment = isShareFragment(url.hash.slice(1)) ? url.hash.slice(1) : "";
  const hasAddress = fragment !== "" || query.has("src") || query.has("example");
  return { ...fields, address: hasAddress ? { query: query.toString(), fragment } : undefined };
}

export function formatLink(link: Link): string {
  const query = new URLSearchParams(link.address?.query);
  for (const [field, parameter] of Object.entries(PARAMETERS)) {
    const value = link[field as keyof typeof PARAMETERS];
    if (value) query.set(parameter, value);
  }
  const url = new URL(location.href);
  url.search = query.toString();
  url.hash = link.address?.fragment ?? "";
  return url.href;
}

/** The files that an address leads to. Throws, with the cause, if one cannot be had. */
export async function fetchAddress(address: Address, signal: AbortSignal): Promise<Incoming[]> {
  if (address.fragment) {
    const { name, content } = await decodeShared(address.fragment);
    return [{ path: name, content, address }];
  }
  const query = new URLSearchParams(address.query);
  const example = query.get("example");
  const sources =
    example === null ? query.getAll("src").map((url) => ({ name: "", url })) : exampleUrls(example);
  return Promise.all(
    sources.map(async ({ name, url }) => {
      const source = urlSource(url);
      const content = new Blob([(await source.read(signal)) as BlobPart]);
      return { path: name || source.name || "module.spv", content, address };
    }),
  );
}
