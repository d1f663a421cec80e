/** Guesses which two builds the person wants to compare, and which is the older. */
import { baseName } from "../files/incoming.ts";
import { isModule, type ListedFile, type Workspace } from "../files/workspace.ts";
import type { Side } from "./sides.ts";

export type Pair = Readonly<Record<Side, ListedFile>>;

const OLDER = "before old older prev previous base baseline orig original".split(" ");
const NEWER = "after new newer next current fixed edited".split(" ");

function wordsOf({ path }: ListedFile): string[] {
  return path.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)?.map((word) => word.toLowerCase()) ?? [];
}

/** What the words of its path say, of those that `other` lacks. Higher is newer. */
function newnessByName(file: ListedFile, other: ListedFile): number {
  const shared = wordsOf(other);
  const own = wordsOf(file).filter((word) => !shared.includes(word));
  const hasOneOf = (words: string[]) => Number(own.some((word) => words.includes(word)));
  return hasOneOf(NEWER) - hasOneOf(OLDER);
}

/** By their names, then by when they were written, then by their order in the list. */
function inOrder(a: ListedFile, b: ListedFile, files: readonly ListedFile[]): Pair {
  const order =
    newnessByName(a, b) - newnessByName(b, a) ||
    (a.modified && b.modified ? a.modified - b.modified : 0) ||
    files.indexOf(a) - files.indexOf(b);
  return order < 0 ? { before: a, after: b } : { before: b, after: a };
}

/** The name without the remark that tells two files of one name apart. */
function shaderName({ path }: ListedFile): string {
  return baseName(path).replace(/ \(\d+\)(?=(\.\w+)?$)/, "");
}

/** How many folders and names two paths end with in common. */
function sharedEnding(a: ListedFile, b: ListedFile): number {
  if (shaderName(a) !== shaderName(b)) return 0;
  const [first = [], second = []] = [a, b].map(({ path }) => path.split("/").reverse());
  const differing = first.findIndex((part, index) => index > 0 && part !== second[index]);
  return differing < 0 ? first.length : differing;
}

/** The file on show and its previous build, or else its namesake, or else its neighbour. */
export function likelyPair(
  workspace: Workspace,
  current: ListedFile | undefined,
): Pair | undefined {
  const modules = workspace.files.filter(isModule);
  const one =
    current && isModule(current)
      ? current
      : (modules.find((file) => workspace.predecessorOf(file)) ?? modules[0]);
  if (!one) return undefined;
  const predecessor = workspace.predecessorOf(one);
  if (predecessor) return { before: predecessor, after: one };
  const successor = modules.find((file) => workspace.predecessorOf(file) === one);
  if (successor) return { before: one, after: successor };
  const others = modules.filter((file) => file !== one);
  const namesakes = others.filter((file) => sharedEnding(file, one) > 0);
  const other =
    namesakes.sort((a, b) => sharedEnding(a, one) - sharedEnding(b, one)).at(-1) ??
    others[Math.max(0, modules.indexOf(one) - 1)];
  return other && inOrder(one, other, modules);
}
