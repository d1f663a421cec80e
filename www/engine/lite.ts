/** What the small build serves: it opens binaries, and has the report and the listing. */
export {
  checkInputSize,
  default as init,
  Module,
  restart,
} from "../../pkg/lite/spirv_inspector.js";
