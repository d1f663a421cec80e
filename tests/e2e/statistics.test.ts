import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixture, largeModule, needsShared } from "../support/files.ts";
import { eventually, grid, openViewer, rowTexts } from "../support/viewer.ts";
import { assemble } from "../support/wasm.ts";

const text = readFileSync(fixture("source/debug-info.spvasm"), "utf8");

test("statistics say what stripping saves, and lead to functions and opcodes", async (t) => {
  const stripped = text.replace(
    /^(%\w+ = OpString|OpSource)[^"]*"[^"]*"|^(%\w+ = OpExtInst|Op(No)?Line).*/gm,
    "",
  );
  const saved = assemble(text).length - assemble(stripped).length;
  const page = await openViewer(t, "view=statistics", assemble(text));
  await page.getByText(`would save ${saved.toLocaleString("en")} bytes`).waitFor();
  await grid(page, "Functions").getByRole("button", { name: "%step" }).click();
  await page.getByRole("heading", { name: "%step" }).waitFor();
  await page.getByRole("searchbox", { name: "Filter opcodes" }).fill("DebugScope");
  await eventually(() => rowTexts(grid(page, "Opcodes")), /^OpExtInst DebugScope #\d+ 2 52 /);
});

test("what follows a cut is counted as unreadable", async (t) => {
  // This leaves OpStore without its last word.
  const page = await openViewer(t, "view=statistics", assemble(text).slice(0, -12));
  await eventually(async () => (await rowTexts(grid(page, "Sections"))).at(-1), /^Unreadable 0 8 /);
});

test("the 50 MB module's functions are listed, the largest first", needsShared, async (t) => {
  const page = await openViewer(t, "view=statistics", readFileSync(largeModule("50mb")));
  await eventually(async () => (await rowTexts(grid(page, "Functions")))[0], /^%main 1 /);
  assert.equal(await grid(page, "Functions").getAttribute("aria-rowcount"), "2002");
});
