import type { Report } from "../../pkg/spirv_inspector.js";

/** A report whose long lists are empty, and their items as JSON, a few thousand to a part. */
export interface ReportInParts {
  readonly report: Report;
  readonly parts: readonly { readonly list: keyof Report; readonly items: Blob }[];
}

/** Each part takes a task of its own. Taken in at once, a large report would hold up the page. */
export async function joinedReport({ report, parts }: ReportInParts): Promise<Report> {
  // Receiving it has taken a task's share already, and drawing it follows.
  await new Promise((resolve) => setTimeout(resolve));
  for (const { list, items } of parts)
    (report[list] as unknown[]).push(...JSON.parse(await items.text()));
  return report;
}
