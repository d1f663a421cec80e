import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../tools/lib/paths.ts";
import { capture } from "../../tools/lib/process.ts";
import { scratchFolder } from "../support/files.ts";
import { gitUrl, SHARED_BUILD_CACHE } from "./checkout.ts";
import { SHADER } from "./viewer.ts";

const SOURCES = {
  "the checkout": () => ["--path", join(ROOT, "cli")],
  "a git URL": () => ["--git", gitUrl(), "spirv-inspector-cli"],
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`the command installs from ${name}`, () => {
    const cwd = scratchFolder();
    const install = ["install", "--locked", "--debug", "--root", cwd, ...source()];
    capture("cargo", install, { cwd, env: SHARED_BUILD_CACHE });
    const output = capture(join(cwd, "bin/spirv-inspector"), ["check", SHADER], { cwd });
    assert.match(output, /^1 module: 0 errors/m);
  });
}

test("the library depends on nothing of the command's", () => {
  const tree = capture("cargo", ["tree", "--package", "spirv-inspector", "--edges", "normal"]);
  assert.match(tree, /serde/);
  assert.doesNotMatch(tree, /clap|rayon|indicatif/);
});
