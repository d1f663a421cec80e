import { plural } from "../../ui/format.ts";
import { loadDevice } from "../../views/requirements/device-store.ts";
import { isPageView } from "../address/router.ts";
import type { PageParts } from "../parts.ts";
import { type ContentKind, kindOf } from "./contents.ts";
import { type Incoming, type Item, isInFolder, listFiles } from "./incoming.ts";
import { fileError, Intake, type Taken } from "./intake.ts";
import { isModule, isStray, type ListedFile } from "./workspace.ts";

/** More loose files than this are a collection, not the stages of a pipeline. */
const FEW_FILES = 16;
const MAX_ERRORS_QUOTED = 3;

const EXPORTS: Partial<Record<ContentKind, string>> = {
  report: "This is a report that was exported from a module. Open the module itself.",
  "folder export": "This is a list that was exported from the Folder view. Open the folder itself.",
};

const byPath = new Intl.Collator("en", { numeric: true });

function topFolder({ path }: Incoming): string {
  return path.slice(0, path.indexOf("/") + 1);
}

/** `2 modules changed, 1 new, 1 gone`. */
function rebuildSummary(taken: readonly Taken[], gone: readonly ListedFile[]): string {
  const count = (wanted: Taken["change"]) =>
    taken.filter(({ file, change }) => change === wanted && !isStray(file)).length;
  const goneCount = gone.filter((file) => !isStray(file)).length;
  return `${plural(count("rebuilt"), "module")} changed, ${count("new")} new, ${goneCount} gone`;
}

/** Takes what the person brings into the list of files, and goes to the view that suits it. */
export class Opener {
  readonly #page: PageParts;

  constructor(page: PageParts) {
    this.#page = page;
  }

  /** What was dropped or pasted. */
  async openItems(items: readonly Item[]): Promise<void> {
    const files = await this.#page.tasks.run("Listing files", undefined, ({ signal, advance }) =>
      listFiles(items, { signal, found: () => advance(1) }),
    );
    if (files) await this.openFiles(files);
  }

  async openFiles(files: readonly Incoming[]): Promise<void> {
    if (files.length === 0) throw new Error("There are no files in that folder.");
    const modules = await this.#withoutDevices(files);
    modules.sort((a, b) => byPath.compare(a.path, b.path));
    if (modules.length > FEW_FILES || modules.some(isInFolder)) await this.#openCollection(modules);
    else if (modules.length > 0) await this.#openFew(modules);
    if (modules.length < files.length) this.#showDeviceCheck();
  }

  /** Loads the device files among `files`, and returns the others. One inside a folder is not meant. */
  async #withoutDevices(files: readonly Incoming[]): Promise<Incoming[]> {
    const kinds = await Promise.all(files.map((it) => (isInFolder(it) ? "other" : kindOf(it))));
    const others: Incoming[] = [];
    for (const [index, file] of files.entries()) {
      const kind = kinds[index] ?? "other";
      try {
        if (EXPORTS[kind]) throw new Error(EXPORTS[kind]);
        if (kind === "device") await loadDevice(file.content, file.path);
        else others.push(file);
      } catch (error) {
        if (files.length === 1) throw fileError(file, error);
        others.push({ ...file, failure: fileError(file, error).message });
      }
    }
    return others;
  }

  #showDeviceCheck(): void {
    const { router, notices } = this.#page;
    const { file, view } = router.route;
    if (view === "folder") return;
    if (file) router.go({ view: "requirements" });
    else {
      router.replace({ view: isPageView(view) ? view : "requirements" });
      notices.tell("The device is loaded. Open a module to check it against that device.");
    }
  }

  /** Returns `undefined` if it was cancelled. */
  async #take(files: readonly Incoming[], lone?: Incoming): Promise<Intake | undefined> {
    const { workspace, tasks, notices } = this.#page;
    const intake = new Intake(workspace);
    const [label, total] = lone ? [`Reading ${lone.path}`] : ["Reading files", files.length];
    const isDone = await tasks.run(label, total, (task) =>
      (lone ? intake.takeLone(lone, task) : intake.takeMany(files, task)).then(() => true),
    );
    const count = intake.taken.length;
    if (!isDone && count > 0)
      notices.tell(`Cancelled after ${plural(count, "file")}. The rest are not listed.`);
    return isDone ? intake : undefined;
  }

  async #openCollection(files: readonly Incoming[]): Promise<void> {
    const { router, notices } = this.#page;
    const folders = new Set(files.filter(isInFolder).map(topFolder));
    const belongs = (file: ListedFile) =>
      !file.edit && isInFolder(file) && folders.has(topFolder(file));
    const { file, view } = router.route;
    // A rebuilt folder leaves the person where they are in it.
    if (!file || !belongs(file) || isPageView(view)) router.go({ view: "folder", selection: "" });
    const intake = await this.#take(files);
    if (!intake) return;
    const gone = intake.retireMissing(belongs);
    if (file && gone.includes(file))
      router.replace({ file: undefined, view: "folder", selection: "" });
    if (gone.length === 0 && intake.taken.every(({ change }) => change === "new")) return;
    const changed = intake.taken.find((it) => it.change === "rebuilt" && isModule(it.file));
    notices.tell(
      `Since the previous build: ${rebuildSummary(intake.taken, gone)}.`,
      changed && {
        label: "What changed",
        run: () => router.go({ ...router.toFile(changed.file), view: "compare" }),
      },
    );
  }

  async #openFew(files: readonly Incoming[]): Promise<void> {
    const { router, notices } = this.#page;
    const lone = files.length === 1 ? files[0] : undefined;
    const intake = await this.#take(files, lone);
    if (!intake) return;
    // A header's arrays are named with their lines, so those of its last build may be left over.
    intake.retireMissing(
      ({ path, edit }) => !edit && files.some((file) => path.startsWith(`${file.path}: `)),
    );
    const listed = intake.taken.map(({ file }) => file);
    const errors = listed
      .filter((file) => !isModule(file))
      .map((file) => fileError(file, file.findings.error).message);
    const rest = errors.length - MAX_ERRORS_QUOTED;
    if (rest > 0)
      errors.splice(-rest, rest, `The Folder view lists ${plural(rest, "more error")}.`);
    if (errors.length > 0) notices.complain(errors.join("\n"));
    else if (lone && listed.length > 1)
      notices.tell(`${lone.path} holds ${listed.length} modules. Each is in the list of files.`);

    const { file, view } = router.route;
    const areAllKnown = intake.taken.every(({ change }) => change !== "new");
    const isInSight = isPageView(view) ? view !== "folder" : file && listed.includes(file);
    const first = listed.find(isModule);
    if (first && !(areAllKnown && isInSight)) router.go(router.toFile(first));
  }
}
