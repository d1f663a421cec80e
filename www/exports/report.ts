import type { ExportEntry } from "../element/view.ts";

export default {
  title: "JSON report",
  order: 10,
  extension: ".json",
  content: ({ report }) => `${JSON.stringify(report, null, 2)}\n`,
} satisfies ExportEntry;
