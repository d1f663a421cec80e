import { checkInputSize, engine } from "../../engine/index.ts";
import { messageOf } from "../../ui/format.ts";
import type { Findings } from "../scan/findings.ts";
import { copied, haveSameBytes, kindOf, MAX_COPIED_BYTES } from "./contents.ts";
import type { Incoming } from "./incoming.ts";
import type { Task } from "./tasks.ts";
import { isModule, type ListedFile, type Workspace } from "./workspace.ts";

export interface Taken {
  readonly file: ListedFile;
  readonly change: "new" | "rebuilt" | "same";
}

export function fileError({ path }: Incoming, cause: unknown): Error {
  const message = messageOf(cause);
  return new Error(message.startsWith(path) ? message : `${path}: ${message}`, { cause });
}

/** How many modules a header of several holds, and 0 for one module. Throws if it is neither. */
async function countArrays(file: Incoming): Promise<number> {
  try {
    // Asking takes a worker, and the limit is far above this.
    if (file.content.size > MAX_COPIED_BYTES) await checkInputSize(file.content.size);
    // A binary always opens, so it does not wait for the full build of the wasm.
    return (await kindOf(file)) === "binary" ? 0 : await engine.ask.countArrays(file.content);
  } catch (error) {
    throw fileError(file, error);
  }
}

/** Puts files that arrive together into the list, each as a new file or as a new build of one. */
export class Intake {
  readonly taken: Taken[] = [];
  readonly #workspace: Workspace;
  /** Namesakes that arrive together are not builds of each other. */
  readonly #keys = new Set<string>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Leaves examining the file for later. Throws, and lists nothing, if it is not a module. */
  async takeLone(incoming: Incoming, task: Task): Promise<void> {
    const file = await copied(incoming);
    const arrays = await countArrays(file);
    task.signal.throwIfAborted();
    await (arrays > 0 ? this.takeMany([file], task) : this.#list([[file, {}]]));
  }

  /** For a file that is followed. Throws, and changes nothing, if it is no longer one module. */
  async takeRebuilt(old: ListedFile, incoming: Incoming): Promise<void> {
    const file = await copied(incoming);
    if (await haveSameBytes(old.content, file.content)) return;
    if ((await countArrays(file)) > 0)
      throw fileError(file, "It now holds several modules. Open it again to list them.");
    if (this.#workspace.withKey(old.key) === old) this.#workspace.rebuild(old, file, {});
  }

  /** A file that is not a module is listed with its error. */
  async takeMany(files: readonly Incoming[], task: Task): Promise<void> {
    const { scan } = await import("../scan/scanner.ts");
    await scan(files, task, (batch) =>
      this.#list(
        batch.map(([file, { findings, copy, arrayName }]) => {
          const part = arrayName && { path: `${file.path}: ${arrayName}`, diskLink: undefined };
          const known = file.failure === undefined ? findings : { error: file.failure };
          return [{ ...file, content: copy ?? file.content, ...part }, known];
        }),
      ),
    );
  }

  /** Retires the listed files that `belongs` picks and that did not arrive. Returns them. */
  retireMissing(belongs: (file: ListedFile) => boolean): ListedFile[] {
    const gone = this.#workspace.files.filter((it) => belongs(it) && !this.#keys.has(it.key));
    this.#workspace.retire(gone);
    return gone;
  }

  async #list(files: readonly (readonly [Incoming, Findings])[]): Promise<void> {
    const workspace = this.#workspace;
    const areSame = await Promise.all(
      files.map(([incoming]) => {
        const old = workspace.buildBefore(incoming);
        return old !== undefined && haveSameBytes(old.content, incoming.content);
      }),
    );
    for (const [index, [incoming, findings]] of files.entries()) {
      const taken = this.#listOne(incoming, findings, areSame[index] ?? false);
      this.#keys.add(taken.file.key);
      this.taken.push(taken);
    }
  }

  #listOne(incoming: Incoming, findings: Findings, isSame: boolean): Taken {
    const workspace = this.#workspace;
    const old = workspace.buildBefore(incoming);
    if (!old || this.#keys.has(old.key))
      return { file: workspace.add(incoming, findings), change: "new" };
    if (!isSame) return { file: workspace.rebuild(old, incoming, findings), change: "rebuilt" };
    const { onDisk, diskLink, address } = incoming;
    // What failed for want of memory gets another try.
    const known = findings.summary || !isModule(old) ? findings : old.findings;
    const file = workspace.update(old, {
      onDisk,
      diskLink,
      address,
      findings: known,
      awaitsPermission: false,
    });
    return { file, change: "same" };
  }
}
