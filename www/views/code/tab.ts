import type { Tab } from "../../element/view.ts";

export default { title: "Code", order: 25, load: () => import("./view.ts") } satisfies Tab;
