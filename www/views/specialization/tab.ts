import type { Tab } from "../../element/view.ts";

export default {
  title: "Specialization",
  order: 90,
  hasContent: ({ report }) => report.specConstants.length > 0,
  load: () => import("./view.ts"),
} satisfies Tab;
