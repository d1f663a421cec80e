import type { ExportEntry } from "../element/view.ts";

export default {
  title: "Code",
  order: 25,
  extension: ".glsl",
  content({ module, report, entryPoint }) {
    const chosen = entryPoint === null ? undefined : report.entryPoints[entryPoint];
    return module.ask.decompile(chosen ? { entryPoint: chosen.name } : {});
  },
} satisfies ExportEntry;
