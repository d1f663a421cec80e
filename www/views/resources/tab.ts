import type { Tab } from "../../element/view.ts";

export default {
  title: "Resources",
  order: 60,
  worksInLite: true,
  load: () => import("./view.ts"),
} satisfies Tab;
