/** The report of an open module, of which a view gets only the parts that it shows. */
import type { Report } from "../../pkg/spirv_inspector.js";
import { Answers } from "./answers.ts";
import type { RemoteModule } from "./index.ts";

export type ListName = "types" | "constants" | "variables" | "decorations";

/** The report without its lists of declarations, which are most of it. */
export interface Outline extends Omit<Report, ListName> {
  readonly counts: Readonly<Record<ListName, number>>;
  /** For drawing: like a peek, it asks for the list and is empty until that has come. */
  list<Name extends ListName>(name: Name): Report[Name];
}

/** Parts of a report whose long lists are empty, and their items as JSON, a few thousand to a piece. */
export interface InPieces {
  readonly parts: Partial<Report>;
  readonly pieces: readonly { readonly list: keyof Report; readonly items: Blob }[];
}

/** Each piece takes a task of its own. Taken in at once, a long list would hold up the page. */
async function joined({ parts, pieces }: InPieces): Promise<Partial<Report>> {
  for (const { list, items } of pieces)
    (parts[list] as unknown[]).push(...JSON.parse(await items.text()));
  return parts;
}

export async function outlineOf(module: RemoteModule, isLarge: boolean): Promise<Outline> {
  const answers = new Answers();
  const ask = async (name: ListName) =>
    isLarge ? (await joined(await module.ask.inPieces(name)))[name] : module.ask[name]();
  const [outline, [types, constants, variables, decorations]] = await Promise.all([
    isLarge ? module.ask.inPieces("outline").then(joined) : module.ask.outline(),
    module.ask.listLengths(),
  ]);
  // Receiving it has taken a task's share already, and drawing it follows.
  if (isLarge) await new Promise((resolve) => setTimeout(resolve));
  return {
    ...(outline as Report),
    counts: { types, constants, variables, decorations },
    list: <Name extends ListName>(name: Name) =>
      (answers.peek(name, [], () => ask(name)) ?? []) as Report[Name],
  };
}

/** The whole report, which is not parsed unless it is read. */
export async function wholeReport(module: RemoteModule): Promise<{ readonly report: Report }> {
  const text = await module.ask.reportText();
  let report: Report | undefined;
  return {
    get report() {
      report ??= JSON.parse(text) as Report;
      return report;
    },
  };
}
