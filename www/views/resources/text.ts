/** Resources in words, for the views and the detail pane. */
import type { Access, Block, Descriptor, DescriptorImage } from "../../../pkg/spirv_inspector.js";
import { formatCount, plural } from "../../ui/format.ts";

const RULES = [
  ["std140", "relaxedStd140"],
  ["std430", "relaxedStd430"],
  ["scalar", "scalar"],
] as const;

/** Those of `parts` that are text, with commas between them. */
export function commaList(parts: readonly (string | false | null | undefined | 0)[]): string {
  return parts.filter(Boolean).join(", ");
}

/** `undefined` stands for no use at all. */
export function accessText(access: Access | undefined): string {
  return access ? access.join(", ") || "no access" : "unused";
}

export function countText({ count, countSpecializable }: Descriptor): string {
  if (count === null) return "unbounded";
  return `${formatCount(count)}${countSpecializable ? " (specializable)" : ""}`;
}

/** An image's type already tells its shape. */
export function formatText(image: DescriptorImage | null): string | null {
  return image && image.format !== "Unknown" ? image.format : null;
}

/** The runtime array that a block ends in. */
export function openEnd({ members, size }: Block): { stride: number } | undefined {
  const outermost = members.find(({ offset }) => offset === size)?.arrays[0];
  return outermost?.length === null ? { stride: outermost.stride ?? 0 } : undefined;
}

/** `96 bytes`, or `16 + 32 × n bytes` with a runtime array. */
export function sizeText(block: Block): string {
  const end = openEnd(block);
  if (!end) return plural(block.size, "byte");
  return `${block.size ? `${formatCount(block.size)} + ` : ""}${formatCount(end.stride)} × n bytes`;
}

/** `Packed as std430. Fits scalar. Does not fit std140.` */
export function rulesText({ fits, packedAs }: Block): string {
  const allowed: string[] = [];
  const refused: string[] = [];
  for (const [rule, relaxed] of RULES.filter(([rule]) => !packedAs.includes(rule))) {
    if (fits.includes(rule)) allowed.push(rule);
    else if (fits.includes(relaxed)) allowed.push(`relaxed ${rule}`);
    else refused.push(rule);
  }
  const sentence = (start: string, rules: readonly string[], type: Intl.ListFormatType) =>
    rules.length === 0 ? [] : `${start} ${new Intl.ListFormat("en-GB", { type }).format(rules)}.`;
  return [
    sentence("Packed as", packedAs, "conjunction"),
    sentence("Fits", allowed, "conjunction"),
    sentence("Does not fit", refused, "disjunction"),
  ]
    .flat()
    .join(" ");
}
