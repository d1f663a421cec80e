import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CACHE, SHARED } from "./paths.ts";
import { capture } from "./process.ts";

/** A path in the shared folder: `shared("corpus/glslang/triangle/triangle.vert.spv")`. */
export function shared(path: string): string {
  return join(SHARED, path);
}

/** Every `.spv` file under a folder, sorted. */
export function modulesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".spv"))
    .sort()
    .map((path) => join(folder, path));
}

const LARGE_MODULES = {
  "1mb": "linked-1mb.spv",
  "10mb": "one-function-10mb.spv",
  "50mb": "many-functions-50mb.spv",
};

/** The path of a module of the shared folder's make-large.py, made on first use. */
export function largeModule(size: keyof typeof LARGE_MODULES): string {
  const name = LARGE_MODULES[size];
  const folder = join(CACHE, "large");
  if (!existsSync(join(folder, name))) {
    mkdirSync(folder, { recursive: true });
    // An interrupted run must not leave a module that looks complete.
    const unfinished = mkdtempSync(join(folder, "unfinished-"));
    capture("python3", [shared("make-large.py"), "--out", unfinished, size]);
    renameSync(join(unfinished, name), join(folder, name));
    rmSync(unfinished, { recursive: true });
  }
  return join(folder, name);
}
