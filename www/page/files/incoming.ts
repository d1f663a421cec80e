/** Files as they reach the page, before anything has looked inside them. */
import { messageOf } from "../../ui/format.ts";
import type { Address } from "../address/address.ts";

/** What leads to a file on disk, as it is now. Only a handle can be stored. */
export type DiskLink = FileSystemFileHandle | FileSystemFileEntry;

export interface Incoming {
  /** The file's name, after the folders that were dropped around it. */
  readonly path: string;
  readonly content: Blob;
  /** The file as the browser gave it. It can no longer be read once it changes on disk. */
  readonly onDisk?: File | undefined;
  readonly diskLink?: DiskLink | undefined;
  /** When it was written, in milliseconds since 1970. */
  readonly modified?: number | undefined;
  readonly address?: Address | undefined;
  /** Where it was fetched from. */
  readonly url?: string | undefined;
  /** Its name was made up, so a namesake is no build of the same thing. */
  readonly isUnnamed?: boolean | undefined;
  /** Why the browser could not hand over this entry of a folder. Its content is then empty. */
  readonly failure?: string | undefined;
}

export type Item = FileSystemDirectoryEntry | Promise<Incoming>;

export interface Listing {
  readonly signal: AbortSignal;
  found(): void;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function isInFolder({ path, address }: Incoming): boolean {
  return !address && path.includes("/");
}

/** Folders such as .git are large and hold no build output. */
function isHidden(name: string): boolean {
  return name.startsWith(".");
}

export function fromDisk(path: string, file: File, diskLink?: DiskLink): Incoming {
  return { path, content: file, onDisk: file, diskLink, modified: file.lastModified };
}

/** What a file input gives. */
export function fromFiles(files: Iterable<File>): Incoming[] {
  return [...files]
    .filter((file) => !file.webkitRelativePath.split("/").slice(1).some(isHidden))
    .map((file) => fromDisk(file.webkitRelativePath || file.name, file));
}

export function presentFile(link: DiskLink): Promise<File> {
  if ("getFile" in link) return link.getFile();
  return new Promise((resolve, reject) => link.file(resolve, reject));
}

/** The files and folders of a drop or a paste. They can be taken only during the event. */
export function takeItems(transfer: DataTransfer): Item[] {
  return [...transfer.items].flatMap((item): Item | [] => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return entry as FileSystemDirectoryEntry;
    const file = item.getAsFile();
    if (!file) return [];
    // Only Chromium has handles, and only in a secure context.
    const handle = Promise.resolve(item.getAsFileSystemHandle?.()).catch(() => null);
    return handle.then((found) =>
      fromDisk(file.name, file, (found ?? entry ?? undefined) as DiskLink | undefined),
    );
  });
}

/** Every file among `items`, and under the folders among them. */
export async function listFiles(items: readonly Item[], listing: Listing): Promise<Incoming[]> {
  const lists = items.map((item) => (item instanceof Promise ? item : listEntry(item, listing)));
  return (await Promise.all(lists)).flat();
}

function listEntry(entry: FileSystemEntry, listing: Listing): Promise<Incoming[]> {
  listing.signal.throwIfAborted();
  return readEntry(entry, listing).catch((error: unknown) => {
    listing.signal.throwIfAborted();
    const failure = `It cannot be read. ${messageOf(error)}`;
    return [{ path: entry.fullPath.slice(1), content: new Blob(), failure }];
  });
}

async function readEntry(entry: FileSystemEntry, listing: Listing): Promise<Incoming[]> {
  if (entry.isFile) {
    const link = entry as FileSystemFileEntry;
    const file = await presentFile(link);
    listing.found();
    return [fromDisk(entry.fullPath.slice(1), file, link)];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Incoming[][] = [];
  // A reader gives a folder's entries in batches, and an empty one at the end.
  for (let batch = await nextBatch(reader); batch.length > 0; batch = await nextBatch(reader)) {
    const visible = batch.filter(({ name }) => !isHidden(name));
    for (const child of visible.filter(({ isDirectory }) => isDirectory))
      files.push(await listEntry(child, listing));
    files.push(
      ...(await Promise.all(
        visible.filter(({ isFile }) => isFile).map((child) => listEntry(child, listing)),
      )),
    );
  }
  return files.flat();
}

function nextBatch(reader: FileSystemDirectoryReader): Promise<FileSystemEntry[]> {
  return new Promise((resolve, reject) => reader.readEntries(resolve, reject));
}
