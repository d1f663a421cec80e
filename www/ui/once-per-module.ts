import type { Module, Report } from "../../pkg/spirv_inspector.js";

/** Remembers an answer for as long as its subject lives, since views are drawn again at each selection. */
function once<Subject extends object, Answer>(
  ask: (subject: Subject) => Answer,
): (subject: Subject) => Answer {
  const answers = new WeakMap<Subject, Answer>();
  return (subject) => {
    if (!answers.has(subject)) answers.set(subject, ask(subject));
    return answers.get(subject) as Answer;
  };
}

export const oncePerModule = <Answer>(ask: (module: Module) => Answer) => once(ask);

/** A new specialization makes a new report of the same module. */
export const oncePerReport = <Answer>(ask: (report: Report) => Answer) => once(ask);
