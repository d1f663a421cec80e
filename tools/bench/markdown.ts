export type Row = (string | number)[];

export function table(header: string[], rows: Row[]): string {
  const lines = [header, header.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Three significant digits are more than a timing can promise. */
export function figure(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

export const milliseconds = (value: number | null) => (value === null ? "refused" : figure(value));
export const megabytes = (bytes: number) => figure(bytes / 1e6);
export const times = (ratio: number) => `${figure(ratio)}x`;
