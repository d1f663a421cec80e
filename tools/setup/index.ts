import { delimiter } from "node:path";
import { BIN_FOLDERS, condaInstall } from "./installers.ts";
import type { Tool } from "./tools.ts";

/**
 * Puts these tools on this process's PATH: as they are installed, else from environment.yml, else
 * by their own installers. Returns those that are still missing.
 */
export function setUp(tools: Tool[]): Tool[] {
  const path = new Set([...BIN_FOLDERS, ...(process.env.PATH ?? "").split(delimiter)]);
  process.env.PATH = [...path].join(delimiter);

  const missing = tools.filter((tool) => !tool.isInstalled());
  attempt(() => condaInstall([...new Set(missing.flatMap((tool) => tool.conda ?? []))]));
  for (const tool of missing) {
    if (tool.install && !tool.isInstalled()) attempt(tool.install);
  }
  return missing.filter((tool) => !tool.isInstalled());
}

/** Sets up tools that the command cannot do without, or exits and says what to install. */
export function requireTools(tools: Tool[]): void {
  const missing = setUp(tools);
  if (missing.length === 0) return;
  console.error("\nThese tools are missing and could not be installed:");
  for (const { name } of missing) console.error(`  - ${name}`);
  console.error("Install them, or put micromamba (https://mamba.readthedocs.io) on PATH.");
  process.exit(1);
}

/** One installer's failure leaves the next its chance. */
function attempt(install: () => void): void {
  try {
    install();
  } catch (error) {
    console.error(String(error));
  }
}
