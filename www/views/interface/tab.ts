import type { Tab } from "../../element/view.ts";

export default {
  title: "Interface",
  order: 70,
  hasContent: ({ report }) => report.entryPoints.length > 0,
  load: () => import("./view.ts"),
} satisfies Tab;
