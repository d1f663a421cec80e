import type { Tab } from "../../element/view.ts";

export default {
  title: "Overview",
  order: 10,
  load: () => import("./view.ts"),
} satisfies Tab;
