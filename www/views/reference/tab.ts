import type { Tab } from "../../element/view.ts";

export default { title: "Reference", order: 130, load: () => import("./view.ts") } satisfies Tab;
