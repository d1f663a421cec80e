import type { ExportEntry } from "../element/view.ts";

export default {
  title: "JSON report",
  order: 10,
  extension: ".json",
  content: ({ module }) => module.ask.reportFile(),
} satisfies ExportEntry;
