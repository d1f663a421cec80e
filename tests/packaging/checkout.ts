import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../tools/lib/paths.ts";
import { capture } from "../../tools/lib/process.ts";
import { scratchFolder } from "../support/files.ts";

/** Builds outside the checkout reuse its compiled dependencies. */
export const SHARED_BUILD_CACHE = {
  ...process.env,
  CARGO_TARGET_DIR: resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target"),
};

/** The `file:` URL of a new git repository that holds the working tree, committed or not. */
export function gitUrl(): string {
  const folder = scratchFolder();
  const listing = capture("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of listing.split("\0").filter((it) => it && existsSync(join(ROOT, it)))) {
    cpSync(join(ROOT, file), join(folder, file));
  }
  const git = (...args: string[]) => capture("git", args, { cwd: folder });
  git("init");
  git("add", "--all");
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  git(...author, "commit", "--no-gpg-sign", "--message", "Snapshot");
  return pathToFileURL(folder).href;
}
