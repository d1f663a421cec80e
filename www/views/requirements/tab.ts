import type { Tab } from "../../element/view.ts";

export default {
  title: "Requirements",
  order: 50,
  worksInLite: true,
  load: () => import("./view.ts"),
} satisfies Tab;
