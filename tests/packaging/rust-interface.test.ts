import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../tools/lib/paths.ts";
import { capture } from "../../tools/lib/process.ts";
import { fixture } from "../support/files.ts";
import { rustInterface } from "../support/rust-interface.ts";

test("the crate still has every item, field, signature and impl of release 0.1", () => {
  capture("cargo", ["doc", "--quiet", "--no-deps"], {
    env: { ...process.env, RUSTDOCFLAGS: "-D warnings" },
  });
  const present = rustInterface(join(ROOT, "target/doc/spirv_inspector"));
  const lost = readFileSync(fixture("release-0.1/rust-interface.txt"), "utf8")
    .trim()
    .split("\n")
    .flatMap((line) => {
      const [page = "", ...declarations] = line.split("\t");
      return declarations
        .filter((it) => !present[page]?.includes(it))
        .map((it) => `${page}: ${it}`);
    });
  assert.deepEqual(lost, []);
});
