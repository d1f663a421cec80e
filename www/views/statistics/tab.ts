import type { Tab } from "../../element/view.ts";

export default { title: "Statistics", order: 120, load: () => import("./view.ts") } satisfies Tab;
