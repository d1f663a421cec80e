import type { Module } from "../../pkg/spirv_inspector.js";

/** Remembers an answer for as long as its module lives, since views are drawn again at each selection. */
export function oncePerModule<Answer>(ask: (module: Module) => Answer): (module: Module) => Answer {
  const answers = new WeakMap<Module, Answer>();
  return (module) => {
    if (!answers.has(module)) answers.set(module, ask(module));
    return answers.get(module) as Answer;
  };
}
