/** Keeps the person on the same things when a new build replaces the module on show. */
import { engine, inOwnThread, isLarge } from "../engine/index.ts";
import { fire } from "./events.ts";
import type { SpirvInspector } from "./inspector.ts";
import { takeSettings } from "./navigation.ts";
import type { OpenFile } from "./open-file.ts";

/** What scrolls in the views on show. Those that have an anchor find their own position. */
function scrollers(host: SpirvInspector, { anchors }: OpenFile): Element[] {
  const panes = [...host.renderRoot.querySelectorAll<HTMLElement>("[data-view]")];
  return panes
    .filter(({ dataset }) => !anchors.has(dataset.view ?? ""))
    .flatMap((pane) => [pane, ...pane.querySelectorAll("spirv-list, .stack")]);
}

function keepScrollOffsets(host: SpirvInspector, old: OpenFile, next: OpenFile): void {
  const offsets = scrollers(host, old).map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  void next.drawn.promise.then(() => {
    for (const [index, scroller] of scrollers(host, old).entries()) {
      const [left = 0, top = 0] = offsets[index] ?? [];
      if (left > 0 || top > 0) scroller.scrollTo(left, top);
    }
  });
}

/** Call just before `next` is shown. The ids and indexes in the host's properties become those of `next`. */
export async function carryOver(
  host: SpirvInspector,
  old: OpenFile,
  next: OpenFile,
): Promise<void> {
  const selection = host.selection ?? "";
  const selectsId = selection.startsWith("%");
  const selected = await old.module.ask.locate(selection);
  const names = Object.entries(old.settings.names);
  const anchors = [...old.anchors];
  const landmarks = {
    instructions: [selectsId ? null : selected.instruction, ...anchors.map(([, index]) => index)],
    ids: [selectsId ? selected.id : null, ...names.map(([id]) => Number(id))],
  };
  const find = ({ ask }: typeof engine) => ask.counterparts(old.content, next.content, landmarks);
  const hasLandmarks = selection !== "" || names.length + anchors.length > 0;
  const isSlow = isLarge(old.content) || isLarge(next.content);
  const finding = hasLandmarks && (isSlow ? inOwnThread(next.lifetime, find) : find(engine));
  // The old build of a file that was too large to copy can no longer be read.
  const found = await Promise.resolve(finding).catch(() => undefined);

  const [instruction = null, ...anchored] = found ? found.instructions : [];
  const [id = null, ...named] = found ? found.ids : [];
  for (const [index, [view]] of anchors.entries()) {
    const anchor = anchored[index] ?? null;
    if (anchor !== null) next.anchors.set(view, anchor);
  }
  const newNames = Object.fromEntries(
    names.flatMap(([, name], index) => (named[index] ? [[named[index], name]] : [])),
  );
  await takeSettings({ specialization: host.specialization, names: newNames }, next);
  // A still newer build starts from `old` again, so nothing of the host may change before this.
  next.lifetime.throwIfAborted();
  keepScrollOffsets(host, old, next);
  host.selection = id !== null ? `%${id}` : instruction !== null ? `#${instruction}` : "";
  host.names = newNames;
  fire(host, "spirv-rebuild", { selection: host.selection, names: host.names });
}
