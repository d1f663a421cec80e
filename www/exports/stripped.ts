import type { ExportEntry } from "../element/view.ts";

export default {
  title: "Stripped of debug information",
  order: 35,
  extension: ".stripped.spv",
  content: ({ module }) => module.ask.strippedFile(),
} satisfies ExportEntry;
