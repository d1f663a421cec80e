import { loadAnyBuild } from "../../element/builds.ts";
import { messageOf, plural } from "../../ui/format.ts";
import { loadDevice } from "../../views/requirements/device-store.ts";
import { fetchAddress, type Link } from "../address/address.ts";
import { isPageView, type Router } from "../address/router.ts";
import { type Incoming, isInFolder, listFiles } from "./incoming.ts";
import { isBinary, readContent } from "./read.ts";
import type { Tasks } from "./tasks.ts";
import { isModule, type ListedFile, type Workspace } from "./workspace.ts";

/** More loose files than this are a collection, not the stages of a pipeline. */
const FEW_FILES = 16;
const MAX_COPIED_BYTES = 4 << 20;
const SNIFFED_BYTES = 256;
const MAX_ERRORS_QUOTED = 3;

// It starts a worker with the full build of the wasm, which a single binary does without.
const loadScanner = () => import("../scan/scanner.ts");

const byPath = new Intl.Collator("en", { numeric: true });

export interface OpenerHooks {
  tell(message: string): void;
  complain(message: string): void;
  /** `file` was read to find out what it is, so the element need not read it again. */
  alreadyRead(file: ListedFile, bytes: Uint8Array): void;
}

/** A browser refuses to read a file that has changed, so a copy keeps this build for comparing. */
async function copied(file: Incoming): Promise<Incoming> {
  if (!(file.content instanceof File) || file.content.size > MAX_COPIED_BYTES) return file;
  return file.content.arrayBuffer().then(
    (buffer) => ({ ...file, content: new Blob([buffer]) }),
    () => file,
  );
}

/** A C initializer also begins with a brace, but no string follows it. */
async function isDeviceFile(file: Incoming): Promise<boolean> {
  if (file.path.toLowerCase().endsWith(".json")) return true;
  const start = await file.content
    .slice(0, SNIFFED_BYTES)
    .text()
    .catch(() => "");
  return /^\s*\{\s*"/.test(start);
}

/** Takes whatever reaches the page into the list of files, and goes to the view that suits it. */
export class Opener {
  readonly #workspace: Workspace;
  readonly #router: Router;
  readonly #tasks: Tasks;
  readonly #hooks: OpenerHooks;

  constructor(workspace: Workspace, router: Router, tasks: Tasks, hooks: OpenerHooks) {
    this.#workspace = workspace;
    this.#router = router;
    this.#tasks = tasks;
    this.#hooks = hooks;
  }

  /** What was dropped or pasted. */
  async openItems(items: readonly (File | FileSystemEntry)[]): Promise<void> {
    const files = await this.#tasks.run("Listing files", undefined, ({ signal, advance }) =>
      listFiles(items, { signal, found: () => advance(1) }),
    );
    if (files) await this.openFiles(files);
  }

  async openFiles(files: readonly Incoming[]): Promise<void> {
    if (files.length === 0) throw new Error("There are no files in that folder.");
    const isCollection = files.length > FEW_FILES || files.some(isInFolder);
    const modules = await this.#withoutDevices(
      isCollection ? files : await Promise.all(files.map(copied)),
    );
    if (isCollection) {
      this.#router.go({ view: "folder", selection: "" });
      await this.#addMany(modules);
    } else {
      const [first] = await this.#addFew(modules);
      if (first) this.#router.go(this.#router.toFile(first));
    }
    if (modules.length < files.length) this.#showDeviceCheck();
  }

  /** Fetches what a link leads to, and goes to its place. `go` adds that to the history. */
  async openLink({ address, fileName, ...place }: Link, method: "go" | "replace"): Promise<void> {
    if (!address) return;
    const files = await this.#tasks.run("Downloading", undefined, ({ signal }) =>
      fetchAddress(address, signal),
    );
    const added = await this.#addFew(files ?? []);
    const file = added.find(({ path }) => path === fileName) ?? added[0];
    if (file) this.#router[method]({ ...place, file });
  }

  /** Reads the modules that have not been read yet, or not been checked against the present device. */
  async checkUnchecked(): Promise<void> {
    const { scan, isUpToDate } = await loadScanner();
    const files = this.#workspace.files.filter(
      (file) => isModule(file) && !isUpToDate(file.findings),
    );
    if (files.length === 0) return;
    await this.#tasks.run("Checking modules", files.length, (task) =>
      scan(files, task, (file, { findings }) => this.#workspace.note(file, findings)),
    );
  }

  /** Loads the device files among `files`, and returns the others. One inside a folder is not meant. */
  async #withoutDevices(files: readonly Incoming[]): Promise<Incoming[]> {
    const isDevice = await Promise.all(
      files.map((file) => !isInFolder(file) && isDeviceFile(file)),
    );
    const refused = new Set<Incoming>();
    for (const file of files.filter((_, index) => isDevice[index])) {
      try {
        await loadDevice(file.content, file.path);
      } catch (error) {
        if (files.length === 1) throw fileError(file, error);
        refused.add(file);
      }
    }
    return files.filter((file, index) => !isDevice[index] || refused.has(file));
  }

  #showDeviceCheck(): void {
    const { file, view } = this.#router.route;
    if (view === "folder") return;
    if (file) this.#router.go({ view: "requirements" });
    else {
      this.#router.replace({ view: isPageView(view) ? view : "requirements" });
      this.#hooks.tell("The device is loaded. Open a module to check it against that device.");
    }
  }

  /** Returns the modules that were added. A lone file that is not one throws, and is not listed. */
  async #addFew(files: readonly Incoming[]): Promise<ListedFile[]> {
    const [lone] = files;
    if (!lone) return [];
    if (files.length === 1) {
      const read = await this.#tasks.run(`Reading ${lone.path}`, undefined, () => readLone(lone));
      if (!read) return [];
      // The usual case starts no worker.
      if (!read.hasSeveralArrays) {
        const file = this.#workspace.add(lone, {});
        this.#hooks.alreadyRead(file, read.bytes);
        return [file];
      }
    }
    const added = await this.#addMany(files);
    const errors = added
      .filter((file) => !isModule(file))
      .map((file) => fileError(file, file.findings.error).message);
    const rest = errors.length - MAX_ERRORS_QUOTED;
    if (rest > 0)
      errors.splice(
        MAX_ERRORS_QUOTED,
        rest,
        `The Folder view lists ${plural(rest, "more error")}.`,
      );
    if (errors.length > 0) this.#hooks.complain(errors.join("\n"));
    else if (files.length === 1 && added.length > 0)
      this.#hooks.tell(`${lone.path} holds ${added.length} modules. Each is in the list of files.`);
    return added.filter(isModule);
  }

  async #addMany(files: readonly Incoming[]): Promise<ListedFile[]> {
    const sorted = files.some(({ address }) => address)
      ? files
      : files.toSorted((a, b) => byPath.compare(a.path, b.path));
    const added: ListedFile[] = [];
    const isDone = await this.#tasks.run("Reading files", files.length, async (task) => {
      const { scan } = await loadScanner();
      await scan(sorted, task, (file, { findings, array }) => {
        const part = array ? { path: `${file.path}: ${array.name}`, content: array.content } : {};
        const known = file.failure === undefined ? findings : { error: file.failure };
        added.push(this.#workspace.add({ ...file, ...part }, known));
      });
      return true;
    });
    if (!isDone && this.#workspace.files.length > 0)
      this.#hooks.tell(`Cancelled after ${plural(added.length, "file")}. The rest are not listed.`);
    return added;
  }
}

async function readLone(file: Incoming): Promise<{ bytes: Uint8Array; hasSeveralArrays: boolean }> {
  try {
    const bytes = await readContent(await loadAnyBuild(), file.content);
    if (isBinary(bytes)) return { bytes, hasSeveralArrays: false };
    const { arraysIn } = await import("./arrays.ts");
    return { bytes, hasSeveralArrays: (await arraysIn(bytes)).length > 0 };
  } catch (error) {
    throw fileError(file, error);
  }
}

function fileError({ path }: Incoming, cause: unknown): Error {
  const message = messageOf(cause);
  return new Error(message.startsWith(path) ? message : `${path}: ${message}`, { cause });
}
