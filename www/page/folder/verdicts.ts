import type { ListedFile } from "../files/workspace.ts";
import type { Verdict } from "../scan/findings.ts";
import { deviceChoice } from "../scan/scanner.ts";

/** What the present device makes of a file, if that has been checked. */
export function verdictOn({ findings }: ListedFile): Verdict | undefined {
  return findings.device?.deviceId === deviceChoice()?.id ? findings.device : undefined;
}
