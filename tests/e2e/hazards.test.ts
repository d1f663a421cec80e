import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, screenshot } from "../support/browser.ts";
import { fixture } from "../support/files.ts";
import { canvas, node, press, showsGraph } from "../support/graph.ts";
import { eventually, heard, openViewer } from "../support/viewer.ts";

const branch = readFileSync(fixture("hazards/branch.spvasm"));

test("one switch shades the graph and the listing, and the details say why", async (t) => {
  const page = await openViewer(t, "view=graphs beside=instructions", branch);
  await showsGraph(page, "Control flow of %main: 5 blocks");
  assert.equal(await page.locator(".shaded").count(), 0);

  await page.locator("spirv-graphs").getByRole("button", { name: "Divergence" }).click();
  const titles = (shade: string) => canvas(page).locator(`.node.${shade} strong`).allTextContents();
  await eventually(() => titles("control-fully"), ["%near"]);
  assert.deepEqual(await titles("control-partly"), ["%top"]);
  await eventually(() => page.locator("spirv-listing tr.control-fully").count(), 4);

  await node(page, "%near").getByText("OpDPdy").click();
  await page.getByText("Any invocation may skip its block.").waitFor();
  const why = page.getByRole("list", { name: "Why" }).last();
  assert.match(await why.innerText(), /at this branch.*%is_near.*%depth is an input/s);
  await assertAccessible(page);
  await screenshot(page, "divergence");
});

test("hazards are among the problems, as warnings", async (t) => {
  const page = await openViewer(t, "validate view=graphs", branch);
  const [verdict] = await heard(page, "spirv-validate");
  assert.match(JSON.stringify(verdict), /"valid":true.*divergent-derivative.*OpDPdy/);
  assert.doesNotMatch(JSON.stringify(verdict), /OpDPdx/);
  await press(page, "Divergence");
  await page.getByText("divergent block").waitFor();
});
