import { Module } from "./module.ts";

/** Enough for a browser to optimize the loops that open a module and report on it. */
const ROUNDS = 100;

/** Has the wasm compiled, by using it on a small module. All workers share what is compiled. */
export function warmUp(sample: Uint8Array): void {
  // On the page's own thread, it would cost more than it saves.
  if ("document" in globalThis) return;
  for (let round = 1; round <= ROUNDS; round++) {
    const module = new Module(sample);
    module.inPieces("outline");
    module.sectionSizes();
    if (round === ROUNDS) module.validate();
    module.free();
  }
}
