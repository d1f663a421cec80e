/** Lets code that draws read values that arrive or change later, and runs it again when they do. */

export interface Reader {
  requestUpdate(): void;
}

interface Reading {
  readonly reader: WeakRef<Reader> | undefined;
  isComplete: boolean;
}

let reading: Reading | undefined;

export class Watched<Value> {
  #value: Value;
  #readers: Set<WeakRef<Reader>> | undefined;

  constructor(value: Value) {
    this.#value = value;
  }

  get(): Value {
    if (reading?.reader) {
      this.#readers ??= new Set();
      this.#readers.add(reading.reader);
    }
    return this.#value;
  }

  set(value: Value): void {
    this.#value = value;
    const readers = this.#readers ?? [];
    this.#readers = undefined;
    for (const reader of readers) reader.deref()?.requestUpdate();
  }
}

/** Says that what is being drawn lacks an answer that is on its way. */
export function noteMissing(): void {
  if (reading) reading.isComplete = false;
}

/** Whether what is being drawn has so far lacked an answer, and so must not be remembered. */
export function isMissingAnswers(): boolean {
  return reading?.isComplete === false;
}

/** Runs `read`, and tells `reader` when anything that it read changes. `undefined` if it lacked an answer. */
export function watch<Result>(
  reader: WeakRef<Reader> | undefined,
  read: () => Result,
): { readonly result: Result } | undefined {
  const outer = reading;
  const own = { reader, isComplete: true };
  reading = own;
  try {
    const result = read();
    return own.isComplete ? { result } : undefined;
  } finally {
    reading = outer;
  }
}

/** Readers are held weakly, and those of {@link answered} have no other owner. */
const waitingReaders = new Set<Reader>();

/** The result of `read` once everything that it peeks at has arrived. It may run several times. */
export async function answered<Result>(read: () => Result): Promise<Result> {
  for (;;) {
    const { promise: change, resolve } = Promise.withResolvers<void>();
    const reader = { requestUpdate: resolve };
    const outcome = watch(new WeakRef(reader), read);
    if (outcome) return outcome.result;
    waitingReaders.add(reader);
    await change;
    waitingReaders.delete(reader);
  }
}
