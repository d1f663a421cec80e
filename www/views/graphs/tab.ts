import type { Tab } from "../../element/view.ts";

export default {
  title: "Graphs",
  order: 110,
  hasContent: ({ report }) => report.functions.some(({ blockCount }) => blockCount > 0),
  load: () => import("./view.ts"),
} satisfies Tab;
