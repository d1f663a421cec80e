import type { ExportEntry } from "../element/view.ts";

export default {
  title: "C array",
  order: 40,
  extension: ".h",
  content: ({ module, fileName }) => module.ask.cArrayFile(fileName),
} satisfies ExportEntry;
