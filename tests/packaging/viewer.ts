import type { FrameLocator, Locator, Page } from "playwright-core";
import { example } from "../support/files.ts";

/** The module that these tests show. */
export const SHADER = example("mesh.frag.spv");

/** Waits for the Types view of that module. */
export async function showsTypes(viewer: Page | FrameLocator | Locator): Promise<void> {
  await viewer.getByRole("tab", { name: "Types", selected: true }).waitFor();
  await viewer.getByRole("tabpanel").getByText("vec4").first().waitFor();
}
