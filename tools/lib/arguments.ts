/** The entries that a command line names, in the list's own order. All of them if it names none. */
export function chosen<Entry extends { name: string }>(entries: Entry[], names: string[]): Entry[] {
  const known = entries.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) {
    console.error(`There is no "${unknown}". Choose from: ${known.join(", ")}.`);
    process.exit(2);
  }
  return entries.filter(({ name }) => names.length === 0 || names.includes(name));
}
