import type { Tab } from "../../element/view.ts";

export default {
  title: "Decorations",
  order: 40,
  load: () => import("./view.ts"),
} satisfies Tab;
