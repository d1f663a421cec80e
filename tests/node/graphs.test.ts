/** Graphs of real and awkward modules. src/flow/tests.rs has those of written assembly. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { awkwardModules } from "../../tools/lib/awkward.ts";
import { modulesUnder, needsPrograms, needsShared, shared } from "../support/files.ts";
import { assemble, type Graph, type GraphKind, Module } from "../support/wasm.ts";

const KINDS: GraphKind[] = ["control", "data", "calls"];
const MAX_NODES = 200;
const MAX_EDGES = 800;
/** Every module would take a process each, and little more would be learnt. */
const SAMPLING_STEP = 4;

function largest(module: Module, kind: GraphKind, instruction: number): Graph | null {
  return module.graph(kind, instruction, MAX_NODES + 1, new Uint32Array());
}

function assertDrawable(graph: Graph | null, message: string): void {
  if (!graph) return;
  const nodes = new Set(graph.nodes.map(({ instruction }) => instruction));
  assert.ok(nodes.size === graph.nodes.length && nodes.size > 0, message);
  assert.ok(nodes.size <= MAX_NODES && graph.edges.length <= MAX_EDGES, message);
  assert.ok(
    graph.edges.every(({ from, to }) => nodes.has(from) && nodes.has(to)),
    message,
  );
}

/** Each as `5 -> 7`. Declared structure is left out. */
function branches({ nodes, edges }: Graph): string[] {
  const ids = new Map(nodes.map(({ instruction, id }) => [instruction, id]));
  const taken = edges.filter(({ kind }) => kind !== "merge" && kind !== "continue");
  return taken.map(({ from, to }) => `${ids.get(from)} -> ${ids.get(to)}`);
}

test("control flow has the branches that spirv-cfg draws", {
  skip: needsShared.skip || needsPrograms("spirv-cfg").skip,
}, (t) => {
  const counts = { modules: 0, branches: 0, refusedByOracle: 0, overTheLimit: 0 };
  for (const path of modulesUnder(shared("corpus")).filter(
    (_, place) => place % SAMPLING_STEP === 0,
  )) {
    const { status, stdout } = spawnSync("spirv-cfg", [path, "-o", "-"], { encoding: "utf8" });
    const module = new Module(readFileSync(path));
    const graphs = module
      .report()
      .functions.flatMap(({ instruction }) => largest(module, "control", instruction) ?? []);
    module.free();
    if (status !== 0) counts.refusedByOracle += 1;
    else if (graphs.some(({ isFull }) => isFull)) counts.overTheLimit += 1;
    else {
      const expected = new Set(stdout.match(/^\d+ -> \d+(?=;)/gm));
      assert.deepEqual(graphs.flatMap(branches).sort(), [...expected].sort(), path);
      counts.modules += 1;
      counts.branches += expected.size;
    }
  }
  assert.ok(counts.branches > 0);
  t.diagnostic(JSON.stringify(counts));
});

test(
  "every instruction of the optimized debug and OpenCL modules has graphs that can be drawn",
  needsShared,
  () => {
    const paths = ["debug", "opencl"].flatMap((folder) => modulesUnder(shared(`corpus/${folder}`)));
    for (const path of paths.filter((path) => /\.(opt|g\.O2?)\.spv$/.test(path))) {
      const module = new Module(readFileSync(path));
      const { instructionCount } = module.report();
      for (let index = 0; index < instructionCount; index++) {
        for (const kind of KINDS)
          assertDrawable(largest(module, kind, index), `${path} ${kind} #${index}`);
      }
      module.free();
    }
  },
);

test("awkward modules give graphs within the limits", () => {
  for (const [name, bytes] of awkwardModules(assemble, 5000)) {
    const module = new Module(bytes);
    const instructionCount = module
      .sectionSizes()
      .reduce((sum, { size }) => sum + size.instructions, 0);
    for (const share of [0.01, 0.5, 0.99]) {
      for (const kind of KINDS)
        assertDrawable(
          largest(module, kind, Math.floor(instructionCount * share)),
          `${name} ${kind}`,
        );
    }
    module.free();
  }
});
