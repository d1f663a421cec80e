// `npm start`: builds the site and serves it on PORT, or on the next port that is free.
import { preview } from "vite";
import { buildPage } from "./lib/build.ts";
import { requireTools } from "./setup/index.ts";
import { BUILD_TOOLS } from "./setup/tools.ts";

const DEFAULT_PORT = 8080;

requireTools(BUILD_TOOLS);
await buildPage();
// As on a static host, a missing file is a 404 and not the page again.
const server = await preview({
  appType: "mpa",
  preview: { host: "127.0.0.1", port: Number(process.env.PORT ?? DEFAULT_PORT) },
});
console.log(`\nSPIR-V Inspector is at ${server.resolvedUrls?.local[0]}`);
