import type { Tab } from "../../element/view.ts";

export default {
  title: "Decorations",
  order: 40,
  worksInLite: true,
  load: () => import("./view.ts"),
} satisfies Tab;
