import { messageOf } from "../ui/format.ts";
import { noteMissing, Watched } from "./watched.ts";

/** After this many answers, those that have not been read since the last time are dropped. */
const GENERATION_SIZE = 500;

/** What a peek throws if its call failed or was cancelled. */
export class FailedAnswer extends Error {
  declare retry: () => void;
}

type Entry = Watched<{ readonly result: unknown } | FailedAnswer | undefined>;

/** The answers of one remote object, for code that draws and cannot wait. */
export class Answers {
  #recent = new Map<string, Entry>();
  #older = new Map<string, Entry>();
  #isAgeing = false;

  /** The answer if it is here. Otherwise it is asked for, and the reader runs again when it comes. */
  peek(name: string, parameters: readonly unknown[], ask: () => Promise<unknown>): unknown {
    const key = name + JSON.stringify(parameters);
    const entry = this.#recent.get(key) ?? this.#older.get(key) ?? this.#newEntry(key, ask);
    this.#recent.set(key, entry);
    const outcome = entry.get();
    if (outcome instanceof FailedAnswer) throw outcome;
    if (!outcome) noteMissing();
    return outcome?.result;
  }

  /** Drops the answers of these methods, or of all. Their readers run again. */
  forget(names?: readonly string[]): void {
    this.#drop((key) => names?.some((name) => key.startsWith(`${name}[`)) ?? true);
  }

  #drop(isStale: (key: string, entry: Entry) => boolean): void {
    for (const entries of [this.#recent, this.#older]) {
      for (const [key, entry] of entries) {
        if (!isStale(key, entry)) continue;
        entries.delete(key);
        entry.set(undefined);
      }
    }
  }

  #newEntry(key: string, ask: () => Promise<unknown>): Entry {
    const entry: Entry = new Watched(undefined);
    const retry = () => this.#drop((other) => other === key);
    ask().then(
      (result) => entry.set({ result }),
      (cause: unknown) =>
        entry.set(Object.assign(new FailedAnswer(messageOf(cause), { cause }), { retry })),
    );
    this.#age();
    return entry;
  }

  /** Never in the middle of a drawing, which must find all its answers when it runs again. */
  #age(): void {
    if (this.#isAgeing || this.#recent.size < GENERATION_SIZE) return;
    this.#isAgeing = true;
    queueMicrotask(() => {
      [this.#older, this.#recent] = [this.#recent, new Map()];
      this.#isAgeing = false;
    });
  }
}
