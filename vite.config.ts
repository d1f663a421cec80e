import { defineConfig } from "vite";

/** The script that documentation sites embed. Its name is public, so it carries no hash. */
const EMBED = "spirv-inspector";

export default defineConfig({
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
        entryFileNames: ({ name }) => (name === EMBED ? "[name].js" : "assets/[name]-[hash].js"),
      },
    },
  },
});
