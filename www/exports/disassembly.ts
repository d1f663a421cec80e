import type { ExportEntry } from "../element/view.ts";

export default {
  title: "Disassembly",
  order: 20,
  extension: ".spvasm",
  content: ({ module }) => module.ask.disassemblyBlob(),
} satisfies ExportEntry;
