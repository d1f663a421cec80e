import { basename } from "node:path";
import { BUDGET_BYTES, FIRST_VIEWS, firstViewDownloads, totalBytes } from "../../lib/first-view.ts";
import { withBrowser } from "../browser.ts";
import { type Row, table } from "../markdown.ts";

const kilobytes = (bytes: number) => (bytes / 1000).toFixed(1);
const LISTED_FILES = 3;

export default function size(): Promise<string> {
  return withBrowser(async (browser) => {
    const rows: Row[] = [];
    for (const [form, view] of FIRST_VIEWS) {
      const downloads = await firstViewDownloads(browser, form, view);
      const largest = downloads
        .slice(0, LISTED_FILES)
        .map(({ path, gzippedBytes }) => `${basename(path)} ${kilobytes(gzippedBytes)}`);
      rows.push([`${view}, ${form}`, kilobytes(totalBytes(downloads)), largest.join(", ")]);
    }
    return `## Download

All of our files that Chromium fetches for the first view, gzipped at the default level, in KB of 1,000 bytes. The budget is ${kilobytes(BUDGET_BYTES)}.

${table(["First view", "KB", "Largest files"], rows)}`;
  });
}
