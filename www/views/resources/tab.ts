import type { Tab } from "../../element/view.ts";

export default {
  title: "Resources",
  order: 60,
  load: () => import("./view.ts"),
} satisfies Tab;
