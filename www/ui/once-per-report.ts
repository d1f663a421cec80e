import type { ViewContext } from "../element/view.ts";
import type { Outline } from "../engine/report.ts";
import { isMissingAnswers } from "../engine/watched.ts";

export type ReportContext = Pick<ViewContext, "report" | "entryPoint">;

/** Remembers an answer until the person specializes the module or chooses another entry point. */
export function oncePerReport<Answer>(
  ask: (context: ReportContext) => Answer,
): (context: ReportContext) => Answer {
  const latest = new WeakMap<Outline, { entryPoint: number | null; answer: Answer }>();
  return (context) => {
    const { report, entryPoint } = context;
    let known = latest.get(report);
    if (known?.entryPoint !== entryPoint) {
      known = { entryPoint, answer: ask(context) };
      if (!isMissingAnswers()) latest.set(report, known);
    }
    return known.answer;
  };
}

/** The entry point that the person has chosen, or else all. */
export const chosenEntryPoints = oncePerReport(({ report: { entryPoints }, entryPoint }) =>
  entryPoint === null ? entryPoints : entryPoints.slice(entryPoint, entryPoint + 1),
);
