/**
 * The work of each tab in IndexedDB. docs/page.md describes the format, and a change needs a new
 * version. Contents have entries of their own, so that a small change does not write them again.
 */
import { clear, createStore, delMany, getMany, keys, setMany } from "idb-keyval";
import type { DeviceFile } from "../../views/requirements/device-file.ts";
import type { ListedFile } from "../files/workspace.ts";

const VERSION = 1;
/** The work of tabs that were used longer ago is erased. */
const KEPT_TABS = 4;
const WORK = "work:";
const CONTENT = "content:";

export type KeptFile<Content = Blob> = Pick<
  ListedFile,
  "key" | "path" | "modified" | "address" | "url" | "isUnnamed" | "settings" | "buildsAgo"
> & {
  readonly content: Content;
  readonly handle?: FileSystemFileHandle | undefined;
  readonly originalKey?: string | undefined;
  readonly draft?: Content | undefined;
};

export interface Work<Content = Blob> {
  readonly files: readonly KeptFile<Content>[];
  /** The key of the file on show. */
  readonly shown: string | undefined;
  readonly device: { readonly file: DeviceFile; readonly profileName: string } | undefined;
  /** The share of the width that the first of two views has. */
  readonly split: number | undefined;
}

interface StoredWork extends Work<string> {
  readonly version: typeof VERSION;
  readonly savedAt: number;
}

const store = createStore("spirv-inspector", "work");
const contentKeys = new WeakMap<Blob, string>();
let keysMade = 0;

function keyOf(content: Blob): string {
  const key = contentKeys.get(content) ?? `${CONTENT}${performance.timeOrigin}:${keysMade++}`;
  contentKeys.set(content, key);
  return key;
}

/** The newest comes first. Work of another version is passed over. */
async function storedWork(present: readonly string[]): Promise<[string, StoredWork][]> {
  const workKeys = present.filter((key) => key.startsWith(WORK));
  const found = await getMany<StoredWork | undefined>(workKeys, store);
  return workKeys
    .map((key, index) => [key, found[index]] as [string, StoredWork])
    .filter(([, work]) => work?.version === VERSION)
    .sort(([, a], [, b]) => b.savedAt - a.savedAt);
}

/** The work of this tab, or without one the newest of any. */
export async function load(tab: string | undefined): Promise<Work | undefined> {
  const all = await storedWork(await keys<string>(store));
  const [, work] = all.find(([key]) => tab === undefined || key === WORK + tab) ?? [];
  if (!work) return undefined;
  const wanted = work.files.flatMap(({ content, draft }) => (draft ? [content, draft] : content));
  const blobs = await getMany<Blob | undefined>(wanted, store);
  const contents = new Map(wanted.map((key, index) => [key, blobs[index]]));
  for (const [key, blob] of contents) if (blob) contentKeys.set(blob, key);
  const files = work.files.flatMap((file) => {
    const content = contents.get(file.content);
    return content ? { ...file, content, draft: contents.get(file.draft ?? "") } : [];
  });
  return { ...work, files };
}

/** Rejects, and leaves what was stored before, if storage is full or forbidden. */
export async function save(tab: string, work: Work): Promise<void> {
  const present = await keys<string>(store);
  const isPresent = new Set(present);
  const blobs = new Set(work.files.flatMap(({ content, draft }) => [content, draft ?? []].flat()));
  const missing = [...blobs].filter((blob) => !isPresent.has(keyOf(blob)));
  const files = work.files.map((file) => ({
    ...file,
    content: keyOf(file.content),
    draft: file.draft && keyOf(file.draft),
  }));
  const stored: StoredWork = { ...work, files, version: VERSION, savedAt: Date.now() };
  const contents = missing.map((blob): [string, unknown] => [keyOf(blob), blob]);
  await setMany([...contents, [WORK + tab, stored]], store);
  await eraseUnused([...new Set([...present, WORK + tab])]);
}

async function eraseUnused(present: readonly string[]): Promise<void> {
  const kept = (await storedWork(present)).slice(0, KEPT_TABS);
  const used = new Set(
    kept.flatMap(([key, { files }]) => [key, ...files.flatMap((it) => [it.content, it.draft])]),
  );
  await delMany(
    present.filter((key) => !used.has(key)),
    store,
  );
}

/** The work of every tab. */
export function erase(): Promise<void> {
  return clear(store);
}
