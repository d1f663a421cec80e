import type { Tab } from "../../element/view.ts";

export default {
  title: "Requirements",
  order: 50,
  load: () => import("./view.ts"),
} satisfies Tab;
