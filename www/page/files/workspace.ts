import { isSameAddress } from "../address/address.ts";
import type { Findings } from "../scan/findings.ts";
import { type Incoming, isInFolder } from "./incoming.ts";

/** A file in the list. It holds a handle and a few facts: only the file on show is open in wasm. */
export interface ListedFile extends Incoming {
  /** Stands for the file in the browser's history. */
  readonly key: string;
  /** Empty until something has read the file. */
  findings: Findings;
}

const MODULE_NAME = /\.(spv|spirv|spvasm)\b/i;

/** A source, a texture or the like that came along in a folder, and was never meant as a module. */
export function isStray(file: ListedFile): boolean {
  const isNoModule = file.findings.error !== undefined && file.failure === undefined;
  return isNoModule && isInFolder(file) && !MODULE_NAME.test(file.path);
}

export function isModule(file: ListedFile): boolean {
  return file.findings.error === undefined;
}

/** The files that the person has opened. */
export class Workspace {
  readonly #byPath = new Map<string, ListedFile>();
  #files: readonly ListedFile[] | undefined;
  #keysMade = 0;

  /** A new array whenever a file, or what is known of one, has changed. */
  get files(): readonly ListedFile[] {
    this.#files ??= [...this.#byPath.values()];
    return this.#files;
  }

  /**
   * A file from a folder or an address takes the place of its namesake. A loose one is listed
   * beside it, as that is how two builds of one shader come to be compared.
   */
  add(incoming: Incoming, findings: Findings): ListedFile {
    const namesake = this.#byPath.get(incoming.path);
    const replaces = isInFolder(incoming) || isSameAddress(incoming.address, namesake?.address);
    const path = replaces ? incoming.path : this.#freePath(incoming.path);
    // The history outlives a reload, and its old keys must not meet new files.
    const key = this.#byPath.get(path)?.key ?? `${performance.timeOrigin}:${this.#keysMade++}`;
    const file = { ...incoming, path, key, findings };
    this.#byPath.set(path, file);
    this.#files = undefined;
    return file;
  }

  note(file: ListedFile, findings: Findings): void {
    file.findings = findings;
    this.#files = undefined;
  }

  remove(files: readonly ListedFile[]): void {
    for (const { path } of files) this.#byPath.delete(path);
    this.#files = undefined;
  }

  #freePath(path: string): string {
    let free = path;
    for (let copy = 2; this.#byPath.has(free); copy++) free = `${path} (${copy})`;
    return free;
  }
}
