import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The checkout. */
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The static site that `npm run build` writes. */
export const DIST = join(ROOT, "dist");

/** The public test corpus, which is kept beside the checkout and may be absent. */
export const SHARED = resolve(ROOT, process.env.SPIRV_INSPECTOR_SHARED ?? "../shared");

/** Installed tools and other things that are slow to make. Every checkout shares it. */
export const CACHE = resolve(
  process.env.SPIRV_INSPECTOR_CACHE ??
    join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "spirv-inspector"),
);
