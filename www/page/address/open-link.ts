import { messageOf } from "../../ui/format.ts";
import { Intake } from "../files/intake.ts";
import type { Task } from "../files/tasks.ts";
import type { ListedFile } from "../files/workspace.ts";
import type { PageParts } from "../parts.ts";
import { type Address, fetchFile, type Link, remoteFiles } from "./address.ts";

/** How long files wait for one that the link names before them, to keep the link's order. */
const PATIENCE_MS = 700;

/**
 * Fetches what a link leads to, and goes to its position as soon as a file is there. A file that
 * fails or is slow holds up no other. With `go`, the move is added to the history.
 */
export async function openLink(
  { workspace, router, tasks, notices }: PageParts,
  { address, fileName, ...position }: Link,
  method: "go" | "replace" | "stay",
): Promise<void> {
  const movesAtStart = router.moves;
  const errors: string[] = [];
  const show = (file: ListedFile | undefined) => {
    if (file && method !== "stay" && router.moves === movesAtStart)
      router[method]({ ...position, file });
  };

  async function openShared(address: Address, task: Task): Promise<void> {
    const { decodeShared } = await import("./share-link.ts");
    const { name, content, settings } = await decodeShared(address.fragment);
    const intake = new Intake(workspace);
    await intake.takeLone({ path: name, content, address }, task);
    const [first] = intake.taken;
    if (first?.change === "new") workspace.update(first.file, { settings });
    show(first?.file);
  }

  async function openRemote(address: Address, task: Task): Promise<void> {
    const files = remoteFiles(address);
    const isNamed = files.some(({ path }) => path === fileName);
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    let before: Promise<unknown> = Promise.resolve();
    const arrivals = files.map((file) => {
      const turn = Promise.race([before, patience]);
      const arrival = Promise.all([fetchFile(file, task.signal), turn])
        .then(async ([fetched]) => {
          const intake = new Intake(workspace);
          await intake.takeLone(fetched, task);
          const listed = intake.taken.map((taken) => taken.file);
          if (!isNamed || file.path === fileName) show(listed[0]);
          return listed;
        })
        .catch((error: unknown) => {
          if (task.signal.aborted) return [];
          errors.push(messageOf(error));
          notices.complain(errors.join("\n"));
          return [];
        });
      before = Promise.all([before, arrival]);
      return arrival;
    });
    // The file that the link names may have failed.
    show((await Promise.all(arrivals)).flat()[0]);
  }

  if (!address) return;
  const open = address.fragment ? openShared : openRemote;
  await tasks.run("Downloading", undefined, (task) => open(address, task));
}
