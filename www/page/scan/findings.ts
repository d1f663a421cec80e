/** The little that is kept of each file, so that ten thousand of them take little memory. */
import type { DeviceVerdict } from "../../../pkg/spirv_inspector.js";

export interface Summary {
  /** Of the binary, whatever form the file has. */
  readonly size: number;
  readonly entryPoints: readonly { readonly name: string; readonly executionModel: string }[];
  readonly version: string;
  readonly generator: string;
  readonly instructionCount: number;
  readonly capabilities: readonly string[];
  readonly extensions: readonly string[];
  /** `null` if Vulkan cannot run it. */
  readonly vulkanVersion: string | null;
  readonly vulkanNeeds: readonly string[];
  /** `incomplete` if no error was found, but not all could be checked. */
  readonly validity: "valid" | "invalid" | "incomplete";
  /** The one that was inferred from the module. */
  readonly environment: string;
  readonly errorCount: number;
  /** Hazards are among them. */
  readonly warningCount: number;
  readonly hazardCount: number;
  readonly firstProblems: readonly string[];
}

export interface Verdict {
  /** Tells a verdict on the present device from one on an earlier. */
  readonly deviceId: number;
  readonly verdict: DeviceVerdict;
  readonly missing: readonly string[];
  /** Needs of which the device file says nothing. */
  readonly unknown: readonly string[];
}

export interface Findings {
  /** Why the file is not a module. */
  readonly error?: string;
  readonly summary?: Summary;
  readonly device?: Verdict | undefined;
}

/** The execution models of a module's entry points, each once. */
export function stagesOf({ summary }: Findings): string[] {
  return [...new Set(summary?.entryPoints.map(({ executionModel }) => executionModel))];
}
