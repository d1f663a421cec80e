/** What the Resources view lists, for the chosen entry point or for all. */
import type { Access, Block, EntryPoint } from "../../../pkg/spirv_inspector.js";
import { chosenEntryPoints, oncePerReport } from "../../ui/once-per-report.ts";
import { blocksByType } from "./blocks.ts";

/** What any number of entry points do with one variable. */
export interface Use {
  access: Access;
  readonly members: Map<number, Access>;
  entryPointCount: number;
}

/** A block with the variable that holds it, if there is one. */
export interface Layout {
  readonly block: Block;
  readonly boundAt: string;
  readonly variable?: { readonly id: number; readonly name: string | null };
}

const WAYS: Access = ["read", "write", "atomic"];

function union(one: Access, other: Access = []): Access {
  return WAYS.filter((way) => one.includes(way) || other.includes(way));
}

function mergedUses(entryPoints: readonly EntryPoint[]): ReadonlyMap<number, Use> {
  const uses = new Map<number, Use>();
  for (const { id, access, members } of entryPoints.flatMap((entryPoint) => entryPoint.uses)) {
    const use = uses.get(id) ?? { access, members: new Map(), entryPointCount: 0 };
    uses.set(id, use);
    use.access = union(access, use.access);
    use.entryPointCount++;
    for (const member of members)
      use.members.set(member.index, union(member.access, use.members.get(member.index)));
  }
  return uses;
}

export const resourcesOf = oncePerReport((context) => {
  const { report, entryPoint } = context;
  const uses = mergedUses(chosenEntryPoints(context));
  const isListed = ({ id }: { id: number }) => entryPoint === null || uses.has(id);
  const descriptors = report.descriptors
    .filter(isListed)
    .sort((a, b) => a.set - b.set || a.binding - b.binding);
  const pushConstants = report.pushConstants.filter(isListed);
  const looseResources = report.looseResources
    .filter(isListed)
    .sort((a, b) => (a.location ?? 0) - (b.location ?? 0));
  const heapViews = report.heaps.flatMap((heap) =>
    heap.views
      .map((view, index) => ({ heap, view, access: uses.get(heap.id)?.members.get(index) }))
      .filter(({ access }) => entryPoint === null || access),
  );
  const nested = new Set(
    [...blocksByType(context).values()].flatMap(({ members }) => members.map((it) => it.structId)),
  );
  const heapBlocks = new Set(heapViews.flatMap(({ view }) => view.block?.typeId ?? []));
  const layouts: Layout[] = [
    ...descriptors.flatMap(({ block, set, binding, id, name }) =>
      block ? { block, boundAt: `set ${set}, binding ${binding}`, variable: { id, name } } : [],
    ),
    ...pushConstants.map(({ block, ...variable }) => ({
      block,
      boundAt: "push constants",
      variable,
    })),
    ...report.layouts
      .filter(({ typeId }) => !nested.has(typeId))
      .map((block) => ({
        block,
        boundAt: heapBlocks.has(block.typeId) ? "in a heap" : "no binding",
      })),
  ];
  const unlistedCount =
    report.descriptors.length +
    report.pushConstants.length -
    descriptors.length -
    pushConstants.length;
  return { uses, descriptors, looseResources, pushConstants, heapViews, layouts, unlistedCount };
});
