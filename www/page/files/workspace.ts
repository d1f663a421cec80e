import type { Settings } from "../../element/open-file.ts";
import { isWatched } from "../address/address.ts";
import type { Findings } from "../scan/findings.ts";
import { baseName, folderOf, type Incoming, isInFolder } from "./incoming.ts";

/** One build of a file. It holds a Blob and a few facts: only the file on show is open in wasm. */
export interface ListedFile extends Incoming {
  /** Stands for the file in the browser's history. It passes from each build to the next. */
  readonly key: string;
  /** Empty until something has read the file. */
  findings: Findings;
  settings?: Settings | undefined;
  /** Set once a later build has replaced it, or its folder has lost it. 1 is the previous build. */
  readonly buildsAgo?: number | undefined;
  /** After a reload, a browser reads the file again only once the person has allowed it. */
  awaitsPermission?: boolean | undefined;
  /** For a copy that is being edited. Its `content` is the last text that assembled. */
  edit?: { readonly originalKey: string; readonly draft?: Blob } | undefined;
}

const KEPT_EARLIER_BUILDS = 3;
const MODULE_NAME = /\.(spv|spirv|spvasm)$/i;

/** A source, a texture or the like that came along in a folder, and was never meant as a module. */
export function isStray(file: ListedFile): boolean {
  const isNoModule = file.findings.error !== undefined && file.failure === undefined;
  return isNoModule && isInFolder(file) && !MODULE_NAME.test(file.path);
}

export function isModule(file: ListedFile): boolean {
  return file.findings.error === undefined;
}

/** Whether a new build of it arrives by itself. */
export function isFollowed({ diskLink, url, address, awaitsPermission }: ListedFile): boolean {
  return diskLink ? !awaitsPermission : url !== undefined && isWatched(address);
}

/** The size of the module, which a text form of it exceeds. */
export function sizeOf({ findings, content }: ListedFile): number {
  return findings.summary?.size ?? content.size;
}

/** The path, and for an earlier build which one it is. */
export function labelOf({ path, buildsAgo }: ListedFile): string {
  if (buildsAgo === undefined) return path;
  return `${path} (${buildsAgo === 1 ? "previous build" : `${buildsAgo} builds ago`})`;
}

/** `lit.frag (2).spv`. The extension stays last, so that exports are named well. */
export function withRemark(path: string, remark: string | number): string {
  return folderOf(path) + baseName(path).replace(/(\.\w+)?$/, ` (${remark})$1`);
}

/** The files that the person has opened, and their earlier builds. */
export class Workspace {
  readonly #byPath = new Map<string, ListedFile>();
  /** The newest comes first. */
  readonly #earlierByPath = new Map<string, readonly ListedFile[]>();
  readonly #listeners = new Set<() => void>();
  #files: readonly ListedFile[] | undefined;
  #earlier: readonly ListedFile[] | undefined;
  #isAnnouncing = false;
  #keysMade = 0;

  /** A new array whenever a file, or what is known of one, has changed. */
  get files(): readonly ListedFile[] {
    this.#files ??= [...this.#byPath.values()];
    return this.#files;
  }

  get earlierBuilds(): readonly ListedFile[] {
    this.#earlier ??= [...this.#earlierByPath.values()].flat();
    return this.#earlier;
  }

  /** Hears when files come, go or are set differently, once for all that happens at a time. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  withKey(key: string | undefined): ListedFile | undefined {
    const hasKey = (file: ListedFile) => file.key === key;
    return this.files.find(hasKey) ?? this.earlierBuilds.find(hasKey);
  }

  /** What a file is best compared with: the original of an edit, or the previous build. */
  predecessorOf({ path, edit, buildsAgo = 0 }: ListedFile): ListedFile | undefined {
    return edit ? this.withKey(edit.originalKey) : this.#earlierByPath.get(path)?.[buildsAgo];
  }

  /** The listed file of which `incoming` is a new build. */
  buildBefore(incoming: Incoming): ListedFile | undefined {
    const { url, address, isUnnamed } = incoming;
    if (url) return this.files.find((file) => file.url === url);
    const namesake = this.#byPath.get(incoming.path);
    const isSameSource = namesake?.address?.fragment === address?.fragment && !namesake?.edit;
    return isSameSource && !isUnnamed ? namesake : undefined;
  }

  /** Lists a file beside any namesake. */
  add(incoming: Incoming, findings: Findings): ListedFile {
    let { path } = incoming;
    for (let copy = 2; this.#byPath.has(path); copy++) path = withRemark(incoming.path, copy);
    return this.#put({ ...incoming, path, key: this.#newKey(), findings });
  }

  /** Lists a new build in the position of `old`, which is kept as the previous build. */
  rebuild(old: ListedFile, incoming: Incoming, findings: Findings): ListedFile {
    this.#keepAsEarlier(old);
    return this.#put({
      ...old,
      failure: undefined,
      awaitsPermission: false,
      ...incoming,
      path: old.path,
      findings,
    });
  }

  /** Changes a listed file, and keeps no earlier build. */
  update(old: ListedFile, change: Partial<ListedFile>): ListedFile {
    if (change.content) return this.#put({ ...old, ...change });
    this.#changed();
    return Object.assign(old, change);
  }

  /** For files that their folder no longer has. They can still be compared. */
  retire(files: readonly ListedFile[]): void {
    for (const file of files) {
      this.#keepAsEarlier(file);
      this.#byPath.delete(file.path);
    }
    this.#changed();
  }

  /** Takes back what an earlier visit had. */
  restore(files: readonly ListedFile[]): void {
    for (const file of files) {
      if (file.buildsAgo === undefined) this.#byPath.set(file.path, file);
      else this.#earlierByPath.set(file.path, [...this.#buildsBefore(file), file]);
    }
    this.#changed();
  }

  note(file: ListedFile, findings: Findings): void {
    file.findings = findings;
    this.#files = undefined;
  }

  remove(files: readonly ListedFile[]): void {
    for (const { path } of files) {
      this.#byPath.delete(path);
      this.#earlierByPath.delete(path);
    }
    if (this.#byPath.size === 0) this.#earlierByPath.clear();
    this.#changed();
  }

  #buildsBefore({ path }: ListedFile): readonly ListedFile[] {
    return this.#earlierByPath.get(path) ?? [];
  }

  #keepAsEarlier(old: ListedFile): void {
    // A file that was too large to copy has gone with its build.
    if (!isModule(old) || old.content === old.onDisk) return;
    const { path, content, modified, findings, settings } = old;
    const newest = { path, content, modified, findings, settings, key: this.#newKey() };
    const builds = [newest, ...this.#buildsBefore(old)].slice(0, KEPT_EARLIER_BUILDS);
    this.#earlierByPath.set(
      path,
      builds.map((build, index) => ({ ...build, buildsAgo: index + 1 })),
    );
  }

  /** The history outlives a reload, and its old keys must not meet new files. */
  #newKey(): string {
    return `${performance.timeOrigin}:${this.#keysMade++}`;
  }

  #put(file: ListedFile): ListedFile {
    this.#byPath.set(file.path, file);
    this.#changed();
    return file;
  }

  #changed(): void {
    this.#files = this.#earlier = undefined;
    if (this.#isAnnouncing) return;
    this.#isAnnouncing = true;
    setTimeout(() => {
      this.#isAnnouncing = false;
      for (const listener of this.#listeners) listener();
    });
  }
}
