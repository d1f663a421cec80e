// `npm run build`. With --dev, unoptimized and quick.
import { parseArgs } from "node:util";
import { buildPackage, buildPage } from "./lib/build.ts";
import { requireTools } from "./setup/index.ts";
import { BUILD_TOOLS } from "./setup/tools.ts";

const { values } = parseArgs({ options: { dev: { type: "boolean" } } });
requireTools(BUILD_TOOLS);
await (values.dev ? buildPage("dev") : buildPackage());
