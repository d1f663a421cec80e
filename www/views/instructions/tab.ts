import type { Tab } from "../../element/view.ts";

export default {
  title: "Instructions",
  order: 20,
  load: () => import("./view.ts"),
} satisfies Tab;
