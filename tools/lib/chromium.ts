import { existsSync } from "node:fs";
import { type Browser, chromium, type Page } from "playwright-core";
import { findProgram } from "./process.ts";

/** Keeps the browser off the network and out of its first-run dialogs. */
export const CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
];

const MACOS_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The browser that CHROME_PATH names, else the installed Chromium or Chrome. */
export function findChromium(): string | undefined {
  return (
    process.env.CHROME_PATH ??
    findProgram("chromium", "chromium-browser", "google-chrome", "chrome", MACOS_CHROME)
  );
}

export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("Install Chromium or Chrome, or set CHROME_PATH.");
  return chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
}

/**
 * Drags files or folders from the disk and drops them at a point of the page. The events come
 * from the browser's own input pipeline, so they are trusted and the page reads the real files.
 */
export async function dropPaths(page: Page, paths: string[], at = { x: 180, y: 300 }) {
  const absent = paths.find((path) => !existsSync(path));
  if (absent) throw new Error(`There is no ${absent} to drop.`);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, data, ...at });
  }
  await session.detach();
}
