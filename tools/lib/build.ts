import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { build as buildSite } from "vite";
import { ROOT } from "./paths.ts";
import { run } from "./process.ts";
import { buildWasm, DISPOSABLE_LIB } from "./wasm-pack.ts";

/** Builds the wasm into pkg/ and the site into dist/. */
export async function buildPage(profile?: string): Promise<void> {
  buildWasm(profile);
  await buildSite({ root: ROOT, logLevel: "warn" });
}

/** Builds all that the npm package holds: the page, and lib/. */
export async function buildPackage(): Promise<void> {
  await buildPage();
  rmSync(join(ROOT, "lib"), { recursive: true, force: true });
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "tsconfig.package.json"]);
  writePublicDeclarations();
}

/** The wasm's declarations without the exports that serve the viewer alone. */
function writePublicDeclarations(): void {
  const all = readFileSync(join(ROOT, "pkg/spirv_inspector.d.ts"), "utf8");
  const file = ts.createSourceFile(
    "",
    all.replace(DISPOSABLE_LIB, ""),
    ts.ScriptTarget.Latest,
    true,
  );
  const strip = (node: ts.Node): ts.Node | undefined =>
    ts.isInternalDeclaration(node, file) ? undefined : ts.visitEachChild(node, strip, undefined);
  const kept = ts.createPrinter().printFile(ts.visitEachChild(file, strip, undefined));
  // Without the empty export, a declaration file exports even what it only declares.
  writeFileSync(join(ROOT, "lib/index.d.ts"), `${DISPOSABLE_LIB}${kept}export {};\n`);
}
