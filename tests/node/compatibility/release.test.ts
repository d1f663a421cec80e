// The fixtures are what surface.ts gave for release 0.1. A later build may add lines, and lose none.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../../tools/lib/paths.ts";
import { fixture } from "../../support/files.ts";
import * as api from "../../support/wasm.ts";
import { declaredSurface, returnedSurface } from "./surface.ts";

function lost(name: string, present: readonly string[]): string[] {
  const released = readFileSync(fixture(`release-0.1/${name}`), "utf8");
  return released.split("\n").filter((line) => line !== "" && !present.includes(line));
}

test("every function, class and type of release 0.1 is still declared", () => {
  const declared = declaredSurface(join(ROOT, "pkg/spirv_inspector.d.ts"));
  assert.deepEqual(lost("declared.txt", declared), []);
});

test("every field that release 0.1 returned still comes back", async () => {
  assert.deepEqual(lost("returned.txt", await returnedSurface(api)), []);
});
