// `npm run bench [section...]`: builds, then prints every section, or those named, as Markdown.
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { chosen } from "../lib/arguments.ts";
import { buildPage } from "../lib/build.ts";
import { SHARED } from "../lib/paths.ts";
import { capture } from "../lib/process.ts";
import { requireTools } from "../setup/index.ts";
import { BUILD_TOOLS, chromium, glslang, spirvCross, spirvTools } from "../setup/tools.ts";
import { buildPeers } from "./readers.ts";

// The order matters to `cycles` alone, which must see a wasm memory that nothing has yet grown.
const SECTIONS = [
  { name: "cycles", readsCorpus: true },
  { name: "targets", readsCorpus: true },
  { name: "large", readsCorpus: true },
  { name: "validation", readsCorpus: true },
  { name: "corpus", readsCorpus: true },
  { name: "awkward", readsCorpus: false },
  { name: "compare", readsCorpus: true },
  { name: "responsiveness", readsCorpus: true },
  { name: "hazards", readsCorpus: true },
  { name: "command", readsCorpus: true },
  { name: "code", readsCorpus: true },
  { name: "size", readsCorpus: false },
];

/** Imports the section only now, because it may load the wasm that this script has just built. */
async function measure(name: string): Promise<string> {
  const section: { default(): string | Promise<string> } = await import(`./sections/${name}.ts`);
  return section.default();
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "no-build": { type: "boolean" } },
});
const sections = chosen(SECTIONS, positionals);

requireTools([...BUILD_TOOLS, spirvTools, glslang, spirvCross, chromium]);
if (!values["no-build"]) await buildPage();
buildPeers();

const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores`;
console.log(
  `Measured on ${machine}; Node.js ${process.version}, ${capture("rustc", ["-V"]).trim()}.`,
);
for (const { name, readsCorpus } of sections) {
  const canRun = existsSync(SHARED) || !readsCorpus;
  console.log(`\n${canRun ? await measure(name) : `SKIPPED ${name}: there is no ${SHARED}.`}`);
}
