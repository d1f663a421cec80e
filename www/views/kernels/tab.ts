import type { Tab } from "../../element/view.ts";

export default {
  title: "Kernels",
  order: 80,
  hasContent: ({ report }) =>
    report.kernels.length > 0 || report.linkage.length > 0 || report.clspv !== null,
  load: () => import("./view.ts"),
} satisfies Tab;
