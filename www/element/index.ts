/** The script that a page loads to get `<spirv-inspector>`. */
import { define } from "../ui/widget.ts";
import { SpirvInspector } from "./inspector.ts";

export type { SpirvEventDetails } from "./events.ts";
export { SpirvInspector };

define("spirv-inspector", SpirvInspector);

declare global {
  interface HTMLElementTagNameMap {
    "spirv-inspector": SpirvInspector;
  }
}
