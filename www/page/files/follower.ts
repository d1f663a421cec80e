import { messageOf } from "../../ui/format.ts";
import { fetchFile } from "../address/address.ts";
import type { PageParts } from "../parts.ts";
import { hasChangedOnDisk } from "./contents.ts";
import { type DiskLink, fromDisk, type Incoming, presentFile } from "./incoming.ts";
import { Intake } from "./intake.ts";
import { isFollowed, isStray, type ListedFile } from "./workspace.ts";

const ROUND_MS = 500;
/** Beside the file on show. The files of a large folder take turns. */
const FILES_PER_ROUND = 32;
/** A compiler may still be writing a file that has changed within this time. */
const SETTLING_MS = 100;
/** Following takes at most a fifth of the time, however large or far away the files are. */
const REST_PER_WORK = 4;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function isSameVersion(a: File, b: File | undefined): boolean {
  return a.lastModified === b?.lastModified && a.size === b.size;
}

/** Reads files again when they change on disk, or on the server of a watched address. */
export class Follower {
  readonly #page: PageParts;
  /** The last version on disk that was read, which need not have been a module. */
  readonly #lastRead = new WeakMap<DiskLink, File>();
  /** What went wrong with each file, by key, so that it is said once. */
  readonly #troubles = new Map<string, string>();
  #turn = 0;
  #isRunning = false;

  constructor(page: PageParts) {
    this.#page = page;
    page.workspace.onChange(() => this.#run());
    void this.#run();
  }

  /** For a file that cannot be followed, says so if what is on show is out of date. */
  async warnIfChanged(file: ListedFile): Promise<void> {
    if (isFollowed(file) || !(await hasChangedOnDisk(file))) return;
    this.#page.notices.tell(
      `${file.path} has changed or moved since it was opened. Open it again to see the new build.`,
    );
  }

  async #run(): Promise<void> {
    if (this.#isRunning) return;
    this.#isRunning = true;
    let workMs = 0;
    while (this.#page.workspace.files.some(isFollowed)) {
      await pause(Math.max(ROUND_MS, workMs * REST_PER_WORK));
      const start = performance.now();
      const isFree = !document.hidden && !this.#page.tasks.isBusy;
      const files = isFree ? this.#nextFiles() : [];
      const versions = await Promise.all(files.map((file) => this.#newVersion(file)));
      workMs = Math.min(performance.now() - start, ROUND_MS * REST_PER_WORK);
      for (const [index, file] of files.entries()) await this.#take(file, versions[index]);
    }
    this.#isRunning = false;
  }

  #nextFiles(): ListedFile[] {
    const followed = this.#page.workspace.files.filter((it) => isFollowed(it) && !isStray(it));
    if (this.#turn >= followed.length) this.#turn = 0;
    const files = followed.slice(this.#turn, this.#turn + FILES_PER_ROUND);
    this.#turn += FILES_PER_ROUND;
    const shown = this.#page.router.route.file;
    return shown && isFollowed(shown) ? [...new Set([shown, ...files])] : files;
  }

  /** A build removes a file before it writes the next, so one that is missing is no error. */
  async #newVersion(file: ListedFile): Promise<Incoming | undefined> {
    const { diskLink, path, url, address } = file;
    try {
      if (url && address) return await fetchFile({ path, url, address });
      if (!diskLink) return undefined;
      const present = await presentFile(diskLink);
      if (isSameVersion(present, this.#lastRead.get(diskLink) ?? file.onDisk)) return undefined;
      await pause(SETTLING_MS);
      if (!isSameVersion(present, await presentFile(diskLink))) return undefined;
      this.#lastRead.set(diskLink, present);
      return fromDisk(path, present, diskLink);
    } catch (error) {
      if (error instanceof DOMException && error.name === "NotAllowedError")
        this.#page.workspace.update(file, { awaitsPermission: true });
      return undefined;
    }
  }

  async #take(file: ListedFile, version: Incoming | undefined): Promise<void> {
    const { workspace, notices } = this.#page;
    if (!version || workspace.withKey(file.key) !== file) return;
    const trouble = this.#troubles.get(file.key);
    try {
      await new Intake(workspace).takeRebuilt(file, version);
      this.#troubles.delete(file.key);
      if (trouble) notices.withdraw(trouble);
    } catch (error) {
      const message = `${messageOf(error)}\nThe last build that opened stays on show.`;
      this.#troubles.set(file.key, message);
      if (message === trouble) return;
      if (trouble) notices.withdraw(trouble);
      notices.complain(message);
    }
  }
}
