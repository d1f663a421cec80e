import type { Tab } from "../../element/view.ts";

export default {
  title: "Types",
  order: 30,
  load: () => import("./view.ts"),
} satisfies Tab;
