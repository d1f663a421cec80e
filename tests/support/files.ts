import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT, SHARED } from "../../tools/lib/paths.ts";
import { findProgram } from "../../tools/lib/process.ts";

export { largeModule, modulesUnder, shared } from "../../tools/lib/corpus.ts";

/** Options for a test that reads the shared folder: `test("...", needsShared, ...)`. */
export const needsShared = {
  skip:
    !existsSync(SHARED) &&
    !process.env.SPIRV_INSPECTOR_REQUIRE_TOOLS &&
    `there is no corpus at ${SHARED}`,
};

/** Options for a test that runs other programs. In CI nothing is skipped, so the test fails. */
export function needsPrograms(...names: string[]): { skip: string | false } {
  const missing = names.filter((name) => !findProgram(name));
  const optional = !process.env.SPIRV_INSPECTOR_REQUIRE_TOOLS;
  return { skip: optional && missing.length > 0 && `${missing.join(", ")} not on PATH` };
}

/** A path in tests/fixtures. */
export function fixture(path: string): string {
  return join(ROOT, "tests/fixtures", path);
}

/** The path of one of the page's examples: `example("mesh.frag.spv")`. */
export function example(name: string): string {
  return join(ROOT, "examples/generated", name);
}

const scratchRoot = mkdtempSync(join(tmpdir(), "spirv-inspector-"));
process.once("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new folder outside the checkout that holds these files. It is removed on exit. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(scratchRoot, "files-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}
