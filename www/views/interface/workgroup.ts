import type { EntryPoint } from "../../../pkg/spirv_inspector.js";
import { plural } from "../../ui/format.ts";

/** `8 × 8 × 1 (64 invocations)`. */
export function workgroupSizeText({ workgroupSize }: EntryPoint): string | null {
  if (!workgroupSize) return null;
  const [x, y, z] = workgroupSize;
  return `${workgroupSize.join(" × ")} (${plural(x * y * z, "invocation")})`;
}

/** `null` for a stage that has no workgroup memory. */
export function workgroupMemoryText({
  workgroupSize,
  workgroupMemorySize,
}: EntryPoint): string | null {
  if (workgroupMemorySize === null) return "not known from the module";
  return workgroupSize || workgroupMemorySize > 0 ? plural(workgroupMemorySize, "byte") : null;
}
