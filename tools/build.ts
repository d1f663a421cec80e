// `npm run build`: the wasm into pkg/ and the site into dist/. With --dev, unoptimized and quick.
import { parseArgs } from "node:util";
import { build } from "vite";
import { buildWasm } from "./lib/wasm-pack.ts";

const { values } = parseArgs({ options: { dev: { type: "boolean" } } });
buildWasm(values.dev ? "dev" : undefined);
await build({ logLevel: "warn" });
