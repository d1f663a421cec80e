import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../tools/lib/paths.ts";
import { capture } from "../../tools/lib/process.ts";
import { scratchFolder } from "../support/files.ts";
import { gitUrl, SHARED_BUILD_CACHE } from "./checkout.ts";
import { SHADER } from "./viewer.ts";

test("cargo package builds the crate from its own files alone", () => {
  capture("cargo", ["package", "--allow-dirty", "--locked"], { env: SHARED_BUILD_CACHE });
  const files = capture("cargo", ["package", "--allow-dirty", "--list"]).split("\n");
  for (const file of ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE.md", "src/lib.rs"]) {
    assert.ok(files.includes(file), `${file} is not packaged`);
  }
  assert.deepEqual(
    files.filter((file) => /^(www|tools|node_modules)\//.test(file)),
    [],
  );
});

test("the crate works as a git dependency", () => {
  const cwd = scratchFolder({
    "Cargo.toml": `
      [package]
      name = "consumer"
      edition = "2024"
      [dependencies]
      spirv-inspector = { git = "${gitUrl()}" }
      [profile.dev]
      debug = false`,
    // The same versions of the dependencies, which the shared build cache already holds.
    "Cargo.lock": readFileSync(join(ROOT, "Cargo.lock")),
    "src/main.rs": `
      fn main() -> Result<(), Box<dyn std::error::Error>> {
          let file = std::fs::File::open(std::env::args().nth(1).ok_or("no path")?)?;
          let module = spirv_inspector::Module::from_reader(file)?;
          for entry_point in module.entry_points() {
              println!("{}", entry_point.name);
          }
          Ok(())
      }`,
  });
  assert.equal(capture("cargo", ["run", SHADER], { cwd, env: SHARED_BUILD_CACHE }), "main\n");
});
