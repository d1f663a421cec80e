import { defineConfig, type Plugin } from "vite";

/** The script that documentation sites embed. Its name is public, so it carries no hash. */
const EMBED = "spirv-inspector";

const ELEMENT_CHUNK =
  /www\/(element\/inspector|views\/(overview\/view|requirements\/device-store)|ui\/(list|table|titled-table|links|blocks|once-per-report))\.ts$/;
const PAGE_CHUNK = /www\/page\/(page|styles|storage\/store)\.ts$/;

/** The minifier leaves template literals alone, so styles would keep their layout and comments. */
const compactStyles: Plugin = {
  name: "compact-styles",
  transform: (code) =>
    code.replace(/\bcss`[^`]*`/g, (styles) =>
      styles
        .replace(/\/\*.*?\*\//gs, "")
        .replace(/\s*\n\s*/g, " ")
        .replace(/(?<=[{;:,]) | (?=[{}])|;\s*(?=\})/g, ""),
    ),
};

export default defineConfig({
  plugins: [compactStyles],
  // Chunks and the wasm resolve against the script's own URL, on any origin and sub-path.
  base: "./",
  build: {
    target: "es2022",
    // A content security policy would refuse `data:` URLs.
    assetsInlineLimit: 0,
    // Preloading adds `<link>` elements to the host page.
    modulePreload: false,
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      input: { index: "index.html", [EMBED]: "www/element/index.ts" },
      // No chunk may import the embed script: under a URL with a query, it would load twice.
      preserveEntrySignatures: "strict",
      output: {
        // What a first view needs anyway compresses better as one file.
        codeSplitting: {
          groups: [
            { name: "element", test: ELEMENT_CHUNK, priority: 1 },
            { name: "page", test: PAGE_CHUNK },
          ],
        },
        entryFileNames: ({ name }) => (name === EMBED ? "[name].js" : "assets/[name]-[hash].js"),
      },
    },
  },
});
