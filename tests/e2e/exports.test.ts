import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { hostile, openViewer, setAttributes, tour, tourText } from "../support/viewer.ts";
import { disassemble, inspect } from "../support/wasm.ts";

async function exported(page: Page, title: string): Promise<{ name: string; bytes: Buffer }> {
  await page.getByRole("button", { name: "Export" }).click();
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: title }).click();
  const download = await started;
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test("assembly exports as its binary, under its own name", async (t) => {
  const page = await openViewer(
    t,
    "file-name=tour.frag.spvasm",
    new TextEncoder().encode(tourText),
  );
  assert.deepEqual(await exported(page, "Binary module"), {
    name: "tour.frag.spv",
    bytes: Buffer.from(tour),
  });
});

test("exports equal what the functions give, whatever the names hold", async (t) => {
  const page = await openViewer(t, "", hostile);
  await setAttributes(page, { "file-name": '3 *"; \n#error <b>.spv' });
  assert.deepEqual(
    JSON.parse(String((await exported(page, "JSON report")).bytes)),
    inspect(hostile),
  );
  assert.equal(String((await exported(page, "Disassembly")).bytes), disassemble(hostile));

  const { bytes } = await exported(page, "C array");
  const [head, words] = String(bytes).split("{");
  assert.equal(
    head,
    "#pragma once\n\n#include <stdint.h>\n\nstatic const uint32_t shader_3_error_b_spv[] = ",
  );
  assert.match(words ?? "", /^(\s+0x[0-9a-f]{8},)+\n};\n$/);
  assert.equal(disassemble(bytes), disassemble(hostile));
});
