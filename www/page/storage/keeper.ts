import { formatBytes, formatCount, plural } from "../../ui/format.ts";
import {
  chooseDevice,
  currentDevice,
  onDeviceChange,
} from "../../views/requirements/device-store.ts";
import { isFramed } from "../address/router.ts";
import { isModule, type ListedFile } from "../files/workspace.ts";
import type { PageParts } from "../parts.ts";
import type { KeptFile, Work } from "./store.ts";

const MAX_KEPT_BYTES = 64 << 20;
const MAX_KEPT_FILES = 2000;
const LIMIT = `${formatBytes(MAX_KEPT_BYTES)} in ${formatCount(MAX_KEPT_FILES)} files`;

const loadStore = () => import("./store.ts");

function toKept(file: ListedFile): KeptFile {
  const { key, path, content, modified, address, url, isUnnamed, settings, buildsAgo } = file;
  const { diskLink, edit } = file;
  const handle = diskLink && "getFile" in diskLink ? diskLink : undefined;
  const facts = { key, path, content, modified, address, url, isUnnamed, settings, buildsAgo };
  return { ...facts, handle, ...edit };
}

function fromKept({ handle, originalKey, draft, ...facts }: KeptFile): ListedFile {
  const edit = originalKey === undefined ? undefined : { originalKey, draft };
  return { ...facts, diskLink: handle, edit, findings: {} };
}

/** As many of `files` as fit the limits, the first ones first. */
function fitting(files: readonly ListedFile[]): Set<ListedFile> {
  const kept = new Set<ListedFile>();
  let bytes = 0;
  for (const file of new Set(files)) {
    const size = file.content.size + (file.edit?.draft?.size ?? 0);
    if (kept.size === MAX_KEPT_FILES || bytes + size > MAX_KEPT_BYTES) continue;
    kept.add(file);
    bytes += size;
  }
  return kept;
}

/** Keeps the work in the browser, so that a reload finds it. A framed page keeps nothing. */
export class Keeper {
  /** The share of the width that the first of two views has. */
  split: number | undefined;
  /** Says what is kept, once something has been. */
  status: string | undefined;

  readonly #page: PageParts;
  readonly #changed: () => void;
  readonly #isHeldUp: () => boolean;
  /** The history remembers it, so each tab gets its own work back. */
  readonly #tab: string = history.state?.tab ?? String(performance.timeOrigin);
  #writes: Promise<void> = Promise.resolve();
  #isWaiting = false;
  #isPutOff = false;

  /** Saving waits while `isHeldUp`, until {@link catchUp} is called. */
  constructor(page: PageParts, changed: () => void, isHeldUp: () => boolean) {
    this.#page = page;
    this.#changed = changed;
    this.#isHeldUp = isHeldUp;
  }

  /**
   * Brings back this tab's work, and keeps it from then on. A new tab takes up the latest work of
   * any, unless it follows a link: it then returns the file that was on show.
   */
  async restore(followsLink: boolean): Promise<ListedFile | undefined> {
    if (isFramed) return undefined;
    const isNewTab = history.state?.tab === undefined;
    history.replaceState({ ...history.state, tab: this.#tab }, "");
    const work = isNewTab && followsLink ? undefined : await this.#load(isNewTab);
    const { workspace } = this.#page;
    if (work) {
      workspace.restore(work.files.map(fromKept));
      this.split = work.split;
      const { file, profileName } = work.device ?? {};
      const profile = file?.profiles.find(({ name }) => name === profileName);
      if (file) chooseDevice(file, profile);
    }
    workspace.onChange(() => workspace.files.length > 0 && this.save());
    onDeviceChange(() => this.save());
    return isNewTab ? workspace.withKey(work?.shown) : undefined;
  }

  save(): void {
    this.#isPutOff = this.#isHeldUp();
    if (isFramed || this.#isWaiting || this.#isPutOff) return;
    this.#isWaiting = true;
    this.#writes = this.#writes.then(async () => {
      this.#isWaiting = false;
      this.status = await this.#write().catch(
        () => "A reload will not keep these files: the browser's storage is full or forbidden.",
      );
      this.#changed();
    });
  }

  catchUp(): void {
    if (this.#isPutOff) this.save();
  }

  erase(): void {
    if (isFramed) return;
    this.#isPutOff = false;
    this.status = undefined;
    // Where storage is forbidden, there is nothing to erase.
    this.#writes = this.#writes.then(async () => (await loadStore()).erase()).catch(() => {});
  }

  #load(isNewTab: boolean): Promise<Work | undefined> {
    // Where storage is forbidden, the first write says so.
    return loadStore()
      .then(({ load }) => load(isNewTab ? undefined : this.#tab))
      .catch(() => undefined);
  }

  async #write(): Promise<string> {
    const { workspace, router } = this.#page;
    const { save } = await loadStore();
    const shown = router.route.file;
    const modules = workspace.files.filter(isModule);
    const all = [...modules, ...workspace.earlierBuilds];
    // An edit has no other copy, so it comes first.
    const precious = modules.filter((file) => file === shown || file.edit);
    const kept = fitting([...precious, ...all]);
    const device = currentDevice();
    await save(this.#tab, {
      files: all.filter((file) => kept.has(file)).map(toKept),
      shown: shown?.key,
      device: device && { file: device, profileName: device.profileName },
      split: this.split,
    });
    const leftOut = modules.filter((file) => !kept.has(file)).length;
    return leftOut === 0
      ? `Kept in this browser alone, up to ${formatBytes(MAX_KEPT_BYTES)}. Close all erases it.`
      : `A reload will lose ${plural(leftOut, "file")}: this browser keeps ${LIMIT} at most.`;
  }
}
