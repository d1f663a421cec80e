import type { Report } from "../../pkg/spirv_inspector.js";
import type { ViewContext } from "../element/view.ts";

export type ReportContext = Pick<ViewContext, "report" | "entryPoint">;

/** Remembers an answer until the person specializes the module or chooses another entry point. */
export function oncePerReport<Answer>(
  ask: (context: ReportContext) => Answer,
): (context: ReportContext) => Answer {
  const latest = new WeakMap<Report, { entryPoint: number | null; answer: Answer }>();
  return (context) => {
    const { report, entryPoint } = context;
    let known = latest.get(report);
    if (known?.entryPoint !== entryPoint) {
      known = { entryPoint, answer: ask(context) };
      latest.set(report, known);
    }
    return known.answer;
  };
}

/** The entry point that the person has chosen, or else all. */
export const chosenEntryPoints = oncePerReport(({ report: { entryPoints }, entryPoint }) =>
  entryPoint === null ? entryPoints : entryPoints.slice(entryPoint, entryPoint + 1),
);
