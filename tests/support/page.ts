/** The parts of the page around the element, for the tests that drive it. */
import { readFileSync } from "node:fs";
import type { Locator, Page } from "playwright-core";
import { example } from "./files.ts";

/** A link as the first release wrote it, to a compute shader named "pinned". It must open for ever. */
export const VERSION_1_FRAGMENT =
  "share=1&name=tiny.spv&data=eNotTEkKgDAQi1NrPanFF4h_EB-kBy_F53sRTMYGwmQhE2xNQAMgIeJHhnkyILiXHtnGqu-rlPMAJnTuM9mTbe1n7o134V4fpDeurfaC8oeJNi_TnfwATi8F5g";

export function exampleBytes(name: string): Buffer {
  return readFileSync(example(name));
}

/** Waits until the element shows the file of this name. */
export function showsFile(page: Page, name: string): Promise<void> {
  return page.locator("spirv-inspector .header").getByText(name, { exact: true }).waitFor();
}

export function showsTab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name, selected: true }).waitFor();
}

export function listedFiles(page: Page): Locator {
  return page.getByRole("grid", { name: "Open files" }).getByRole("row");
}

export function showPageView(page: Page, name: "Pipeline" | "Compare" | "Folder"): Promise<void> {
  return page.getByRole("navigation").getByRole("button", { name, exact: true }).click();
}

/** The files that Compare has as Before and After. */
export function comparedPair(page: Page): Promise<string[]> {
  return Promise.all(
    ["Before", "After"].map((name) => page.getByRole("combobox", { name }).inputValue()),
  );
}
