/** What the page's URL says: where the modules come from, and the position in them. */
import { fetchModule } from "../../element/fetch.ts";
import { nameInUrl } from "../../element/source.ts";
import { exampleUrls } from "../examples.ts";
import type { Incoming } from "../files/incoming.ts";

/** The part of a URL that leads to modules. Files from the person's machine have none. */
export interface Address {
  /** Without its `?`. */
  readonly query: string;
  /** Without its `#`. */
  readonly fragment: string;
}

export interface Position {
  /** A tab of the element, a view of several files, or empty for the first tab. */
  readonly view: string;
  /** The second view, or empty. */
  readonly beside: string;
  /** `%42`, `#310` or empty. */
  readonly selection: string;
  /** As the element's `entry-point` attribute takes it. Empty for all. */
  readonly entryPoint: string;
}

export interface Link extends Position {
  readonly address: Address | undefined;
  /** Which file, if the address leads to several. */
  readonly fileName: string;
}

/** The fields of a link that stand in the query, each with its parameter. */
const PARAMETERS = {
  fileName: "file",
  view: "view",
  beside: "beside",
  selection: "select",
  entryPoint: "entry-point",
};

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
    beside: take("beside").toLowerCase(),
    selection: take("selection"),
    entryPoint: take("entryPoint"),
  };
  const fragment = new URLSearchParams(url.hash.slice(1)).has("share") ? url.hash.slice(1) : "";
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

/** A file that an address leads to. */
export interface RemoteFile {
  readonly path: string;
  readonly url: string;
  readonly address: Address;
}

export function isWatched(address: Address | undefined): boolean {
  const watch = new URLSearchParams(address?.query).get("watch");
  return watch !== null && watch !== "0" && watch !== "false";
}

/** The file's name, after as many of its folders as tell it from the other files. */
function distinctPath(url: string, urls: readonly string[]): string {
  const name = nameInUrl(url) || "module.spv";
  const foldersOf = (of: string) =>
    of
      .replace(/[?#].*/s, "")
      .split("/")
      .slice(0, -1);
  const namesakes = urls.filter((other) => other !== url && nameInUrl(other) === name);
  const folders = foldersOf(url);
  for (let count = 1; namesakes.length > 0 && count <= folders.length; count++) {
    const ending = (of: string) => foldersOf(of).slice(-count).join("/");
    if (namesakes.every((other) => ending(other) !== ending(url))) return `${ending(url)}/${name}`;
  }
  return name;
}

/** Throws if the address names an example that does not exist. */
export function remoteFiles(address: Address): RemoteFile[] {
  const query = new URLSearchParams(address.query);
  const example = query.get("example");
  if (example !== null)
    return exampleUrls(example).map(({ name, url }) => ({ path: name, url, address }));
  const urls = [...new Set(query.getAll("src"))];
  return urls.map((url) => ({ path: distinctPath(url, urls), url, address }));
}

/** Throws, with the cause, if the file cannot be had. */
export async function fetchFile(file: RemoteFile, signal?: AbortSignal): Promise<Incoming> {
  const cache = isWatched(file.address) ? "no-cache" : "default";
  return { ...file, content: await fetchModule(file.url, { signal, cache }) };
}
