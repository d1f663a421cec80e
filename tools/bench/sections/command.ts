import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { largeModule, modulesUnder, shared } from "../../lib/corpus.ts";
import { CACHE } from "../../lib/paths.ts";
import { run } from "../../lib/process.ts";
import { figure, type Row, table, times } from "../markdown.ts";
import { type Peer, peerProcessMs, RUNS } from "../readers.ts";
import { medianMs } from "../timing.ts";

const TARGET = join(CACHE, "command");
/** How many times quicker than spirv-val `check` must be. */
const LEAST = 10;

const PAIRS: [string[], Peer][] = [
  [["report"], "spirv-cross --reflect"],
  [["dis", "--raw-id"], "spirv-dis --raw-id"],
  [["dis"], "spirv-dis"],
];

function ownMs(...args: string[]): number {
  return medianMs(RUNS, () => {
    const { status } = spawnSync(join(TARGET, "release/spirv-inspector"), args, {
      stdio: "ignore",
    });
    if (status !== 0 && status !== 1) throw new Error(`spirv-inspector ${args.join(" ")} failed.`);
  });
}

function row(work: string, own: number, peer: string, other: number | null, goal = ""): Row {
  const figures = other === null ? ["refused", ""] : [figure(other), times(other / own)];
  return [work, figure(own), peer, ...figures, goal];
}

function checkRow(): Row {
  const input = modulesUnder(shared("corpus")).join("\0");
  const parallel = ["-0", "-n", "1", "-P", String(availableParallelism()), "spirv-val"];
  const other = medianMs(RUNS, () => {
    const { error } = spawnSync("xargs", parallel, { input, stdio: ["pipe", "ignore", "ignore"] });
    if (error) throw error;
  });
  const own = ownMs("check", shared("corpus"));
  const goal = `${LEAST}x: ${other >= own * LEAST ? "met" : "MISSED"}`;
  return row("`check` on the corpus", own, "spirv-val on each file", other, goal);
}

export default function command(): string {
  const crate = ["--package", "spirv-inspector-cli", "--target-dir", TARGET];
  run("cargo", ["build", "--quiet", "--release", ...crate]);
  const paths = [shared("corpus/glslang/pbrtexture/pbrtexture.frag.spv"), largeModule("10mb")];
  const rows = paths.flatMap((path) =>
    PAIRS.map(([args, peer]) => {
      const work = `\`${args.join(" ")}\` on ${basename(path)}`;
      return row(work, ownMs(...args, path), peer, peerProcessMs(peer, path));
    }),
  );
  return `## The command

Milliseconds of whole processes, medians of ${RUNS}. On the corpus, both sides use all ${availableParallelism()} cores, and \`check\` also looks for hazards.

${table(["Work", "Ours", "Peer", "Peer's", "Quicker by", "Goal"], [checkRow(), ...rows])}`;
}
