import type { Tab } from "../../element/view.ts";

export default { title: "Problems", order: 15, load: () => import("./view.ts") } satisfies Tab;
