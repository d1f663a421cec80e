// npm runs this before it packs the package, which it also does to install it from a git URL.
import { relative } from "node:path";
import { ROOT } from "./lib/paths.ts";

// It also runs after `npm install` in the checkout itself, where nobody has asked for a build.
const { npm_command: command = "", INIT_CWD: startedIn = "" } = process.env;
const installsItself = ["install", "ci"].includes(command) && relative(ROOT, startedIn) === "";
if (!installsItself) await import("./build.ts");
