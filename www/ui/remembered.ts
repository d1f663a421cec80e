/** Works a result out once for each object, since views are drawn again at each selection. */
export function remembered<Key extends object, Result>(
  work: (key: Key) => Result,
): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, work(key));
    return results.get(key) as Result;
  };
}

/** Indexes from the engine, as the rows of a table. */
export const indexRows = remembered((indexes: Uint32Array): readonly number[] =>
  Array.from(indexes),
);
