import { isModule, type ListedFile } from "../files/workspace.ts";
import type { PageParts } from "../parts.ts";
import { isUpToDate, scan } from "./scanner.ts";

/** A larger module is examined only when a view of several files needs it. */
const QUICK_BYTES = 4 << 20;

/** Brings the findings on listed files up to date. */
export class Checker {
  readonly #page: PageParts;
  readonly #underWay = new Set<ListedFile>();

  constructor(page: PageParts) {
    this.#page = page;
  }

  /** Examines the files that are new or rebuilt, for the list of files or for the view on show. */
  checkNew(): Promise<void> {
    const { workspace, router } = this.#page;
    const needsAll = ["folder", "pipeline"].includes(router.route.view);
    const isWanted = ({ findings, content }: ListedFile) =>
      !findings.summary && (needsAll || content.size <= QUICK_BYTES);
    return this.check(workspace.files.filter(isWanted));
  }

  /** Examines those that have not been, or not against the present device. */
  async check(candidates: readonly ListedFile[]): Promise<void> {
    const { workspace, tasks } = this.#page;
    const files = candidates.filter(
      (file) => isModule(file) && !isUpToDate(file.findings) && !this.#underWay.has(file),
    );
    if (files.length === 0) return;
    for (const file of files) this.#underWay.add(file);
    await tasks
      .run("Checking modules", files.length, (task) =>
        scan(files, task, (batch) => {
          for (const [file, { findings }] of batch) workspace.note(file, findings);
        }),
      )
      .finally(() => {
        for (const file of files) this.#underWay.delete(file);
      });
  }
}
