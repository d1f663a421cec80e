import type { ExportEntry } from "../element/view.ts";

export default {
  title: "Binary module",
  order: 30,
  extension: ".spv",
  content: ({ module }) => module.ask.binaryFile(),
} satisfies ExportEntry;
