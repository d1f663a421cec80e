/** The parts of the page that the first view of a link does without. */
import sampleUrl from "../../examples/generated/mesh.frag.spv?url";
import { fetchModule } from "../element/fetch.ts";
import { preload, warmUp } from "../engine/index.ts";
import { Follower } from "./files/follower.ts";
import { Opener } from "./files/opener.ts";
import type { PageParts } from "./parts.ts";
import { rehearse } from "./rehearsal.ts";
import { Checker } from "./scan/checker.ts";

export interface Services {
  readonly opener: Opener;
  readonly checker: Checker;
  readonly follower: Follower;
}

async function prepareForFirstFile({ workspace, tasks }: PageParts): Promise<void> {
  const isIdle = () => workspace.files.length === 0 && !tasks.isBusy;
  if (!isIdle()) return;
  const sample = await fetchModule(sampleUrl, {});
  if (isIdle()) await rehearse(sample);
  if (isIdle()) warmUp(sample);
}

export function startServices(page: PageParts): Services {
  // The wasm is ready by the time that a file comes.
  preload();
  // A failure here only makes the first file slower.
  prepareForFirstFile(page).catch(() => {});
  return { opener: new Opener(page), checker: new Checker(page), follower: new Follower(page) };
}
