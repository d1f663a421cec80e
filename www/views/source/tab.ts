import type { Tab } from "../../element/view.ts";

export default { title: "Source", order: 100, load: () => import("./view.ts") } satisfies Tab;
