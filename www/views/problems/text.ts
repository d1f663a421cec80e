import type { Diagnostic } from "../../../pkg/spirv_inspector.js";
import { formatHex } from "../../ui/format.ts";

/** A finding as a compiler would print it, to be copied and filtered. */
export function findingText(finding: Diagnostic): string {
  const { severity, code, message, source, instruction, byteOffset, related, vuid } = finding;
  const location = [
    source && `${source.file ?? "line"}:${source.line}`,
    instruction !== null && `#${instruction}`,
    byteOffset !== null && `byte ${formatHex(byteOffset)}`,
  ].filter(Boolean);
  const lines = [
    `${severity}[${code}]: ${message}`,
    location.length > 0 && `  --> ${location.join(", ")}`,
    ...related.map((note) => `  note: ${note.message} (#${note.instruction})`),
    vuid && `  ${vuid}`,
  ];
  return lines.filter(Boolean).join("\n");
}
