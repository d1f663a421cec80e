// `npm test [step...]`: sets up, runs every step or those named, and sums up.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { chosen } from "./lib/arguments.ts";
import { buildPackage } from "./lib/build.ts";
import { checkGenerated } from "./lib/generators.ts";
import { ROOT, SHARED } from "./lib/paths.ts";
import { run } from "./lib/process.ts";
import { settings, testWasm } from "./lib/wasm-pack.ts";
import { requireTools, setUp } from "./setup/index.ts";
import * as tools from "./setup/tools.ts";

interface Step {
  name: string;
  /** Without these the step is skipped. */
  needs?: tools.Tool[];
  /** Without these the step runs, and those of its tests that use them are skipped. */
  uses?: tools.Tool[];
  run(): void | Promise<void>;
}

const ORACLES = [tools.spirvTools, tools.glslang, tools.spirvCross];

const STEPS: Step[] = [
  // First, because the type check and the JavaScript tests read its output.
  { name: "build", run: buildPackage },
  { name: "lint", run: () => run("npm", ["run", "--silent", "lint"]) },
  { name: "clippy", needs: [tools.rustLinters], run: lintRust },
  {
    name: "generated",
    needs: tools.GENERATOR_TOOLS,
    run: () => checkGenerated(tools.khronosPrefix()),
  },
  {
    name: "native",
    uses: [...ORACLES, tools.khronosData],
    run: () => run("cargo", ["test", "--quiet"]),
  },
  {
    name: "command",
    run: () => run("cargo", ["test", "--quiet", "--package", "spirv-inspector-cli"]),
  },
  ...settings.test.browsers.map((browser) => ({
    name: browser,
    needs: tools.BROWSER_TOOLS[browser],
    run: () => testWasm(browser),
  })),
  { name: "node", uses: ORACLES, run: () => testFolder("node") },
  { name: "e2e", needs: [tools.chromium], uses: ORACLES, run: () => testFolder("e2e") },
  { name: "engines", needs: tools.OTHER_ENGINES, run: () => testFolder("engines") },
  {
    name: "packaging",
    needs: [tools.chromium],
    uses: tools.DOCUMENTATION_GENERATORS,
    run: () => testFolder("packaging"),
  },
];

function lintRust(): void {
  const denyWarnings = ["--", "-D", "warnings"];
  const wasmTargets = ["--target", tools.WASM_TARGET, "--lib", "--test", "browser"];
  run("cargo", ["fmt", "--all", "--check"]);
  run("cargo", ["fmt", "--check", "--manifest-path", "tools/bench/peers/Cargo.toml"]);
  run("cargo", ["fmt", "--check", "--manifest-path", "tools/fuzz/Cargo.toml"]);
  run("cargo", ["clippy", "--quiet", "--workspace", "--all-targets", ...denyWarnings]);
  run("cargo", ["clippy", "--quiet", "--lib", ...denyWarnings, "--cfg", "fuzzing"]);
  run("cargo", ["clippy", "--quiet", ...wasmTargets, ...denyWarnings]);
  const env = { ...process.env, RUSTDOCFLAGS: "-D warnings" };
  run("cargo", ["doc", "--quiet", "--no-deps"], { env });
}

function testFolder(name: string): void {
  const files = readdirSync(join(ROOT, "tests", name), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".test.ts"))
    .map((file) => join("tests", name, file));
  run("npm", ["run", "--silent", "test:file", ...files]);
}

/** Runs a step unless it lacks a tool, and says how it went. */
async function outcome(step: Step, missing: tools.Tool[]): Promise<string> {
  if (step.needs?.some((tool) => missing.includes(tool))) return "SKIPPED";
  console.log(`\n=== ${step.name}`);
  const start = performance.now();
  const seconds = () => `${Math.round((performance.now() - start) / 1000)} s`;
  try {
    await step.run();
    return `passed in ${seconds()}`;
  } catch (error) {
    console.error(String(error));
    process.exitCode = 1;
    return `FAILED in ${seconds()}`;
  }
}

const steps = chosen(STEPS, process.argv.slice(2));
const wanted = [...new Set(steps.flatMap(({ needs = [], uses = [] }) => [...needs, ...uses]))];
const missing = setUp([...tools.BUILD_TOOLS, ...wanted]);
requireTools(process.env.SPIRV_INSPECTOR_REQUIRE_TOOLS ? missing : tools.BUILD_TOOLS);

const summary = ["\n=== Summary"];
for (const step of steps) summary.push(`${step.name.padEnd(10)} ${await outcome(step, missing)}`);
for (const { name } of missing) summary.push(`SKIPPED the tests that need ${name}: install it.`);
if (!existsSync(SHARED)) {
  summary.push(`SKIPPED the corpus suites: there is no ${SHARED}.`);
  if (process.env.SPIRV_INSPECTOR_REQUIRE_TOOLS) process.exitCode = 1;
}
console.log(summary.join("\n"));
