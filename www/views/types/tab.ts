import type { Tab } from "../../element/view.ts";

export default {
  title: "Types",
  order: 30,
  worksInLite: true,
  load: () => import("./view.ts"),
} satisfies Tab;
