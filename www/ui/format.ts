const BYTE_UNITS = ["KB", "MB", "GB"];
const UNIT_STEP = 1024;

/** `1,234,567`. */
export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

/** `1 warning`, `2 warnings`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** `640 bytes`, `1.5 KB`, `14 KB`. */
export function formatBytes(bytes: number): string {
  let size = bytes;
  let text = plural(bytes, "byte");
  for (const unit of BYTE_UNITS) {
    if (size < UNIT_STEP) break;
    size /= UNIT_STEP;
    text = `${size.toFixed(size < 10 ? 1 : 0)} ${unit}`;
  }
  return text;
}

/** `0x1a4`. */
export function formatHex(value: number): string {
  return `0x${value.toString(16)}`;
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
