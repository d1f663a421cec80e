/** Files as they reach the page, before anything has looked inside them. */
import { messageOf } from "../../ui/format.ts";
import type { Address } from "../address/address.ts";

export interface Incoming {
  /** The file's name, after the folders that were dropped around it. */
  readonly path: string;
  readonly content: Blob;
  readonly address?: Address | undefined;
  /** Why the browser could not hand over this entry of a folder. Its content is then empty. */
  readonly failure?: string;
}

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

export function isInFolder({ path }: Incoming): boolean {
  return path.includes("/");
}

/** Folders such as .git are large and hold no build output. */
function isHidden(name: string): boolean {
  return name.startsWith(".");
}

/** What a file picker gives. */
export function fromFiles(files: Iterable<File>): Incoming[] {
  return [...files]
    .filter((file) => !file.webkitRelativePath.split("/").slice(1).some(isHidden))
    .map((file) => ({ path: file.webkitRelativePath || file.name, content: file }));
}

/** The files and folders of a drop or a paste. They can be taken only during the event. */
export function takeItems(transfer: DataTransfer): (File | FileSystemEntry)[] {
  return [...transfer.items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return (entry?.isDirectory ? entry : item.getAsFile()) ?? [];
  });
}

/** Every file among `items`, and under the folders among them. */
export async function listFiles(
  items: readonly (File | FileSystemEntry)[],
  listing: Listing,
): Promise<Incoming[]> {
  const lists = items.map((item) =>
    item instanceof File ? fromFiles([item]) : listEntry(item, listing),
  );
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
    const content = await fileOf(entry as FileSystemFileEntry);
    listing.found();
    return [{ path: entry.fullPath.slice(1), content }];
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

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}
