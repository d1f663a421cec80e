// A crate's public interface as lines of text, read from the pages that rustdoc writes.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'" };
/** Signatures, impls and variants; fields; and the declaration of a function. */
const DECLARATIONS =
  /<h[34] class="code-header">(.*?)<\/h[34]>|class="structfield section-header">.*?<code>(.*?)<\/code>|item-decl"><code>(pub fn .*?)<\/code>/gs;

function plain(html: string): string {
  return html
    .replace(/<[^>]*>/g, "")
    .replace(/&(\w+|#39);/g, (_, name) => ENTITIES[name] ?? " ")
    .replace(/\s+/g, " ")
    .replace(/^(impl.*) for \w+(<.*>)?$/, "$1")
    .replace(/\( | ?, \)/g, (bracket) => bracket.replace(/[ ,]/g, ""));
}

/** For each page, such as `struct.Module`, what it declares. Left out are what every type has, and traits' methods. */
export function rustInterface(documentation: string): Record<string, readonly string[]> {
  const pages = readdirSync(documentation, { recursive: true, encoding: "utf8" }).filter((path) =>
    /(struct|enum|fn)\.\w+\.html$/.test(path),
  );
  const entries = pages.sort().flatMap((path) => {
    const [page = ""] = readFileSync(join(documentation, path), "utf8").split(
      'id="blanket-implementations"',
    );
    const lines = [...page.matchAll(DECLARATIONS)].map((found) =>
      plain(found[1] ?? found[2] ?? found[3] ?? ""),
    );
    const own = lines.filter(
      (line) => !/^(fn|type|const) |Freeze|Unpin|Tsify|Structural|^pub const \w+:/.test(line),
    );
    return own.length === 0 ? [] : [[path.replace(".html", ""), [...new Set(own)]] as const];
  });
  return Object.fromEntries(entries);
}
