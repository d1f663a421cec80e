import { html, nothing } from "lit";
import type { DecorationSummary } from "../../../pkg/spirv_inspector.js";
import type { DetailSection } from "../../element/view.ts";
import { typeLink } from "../../ui/links.ts";
import { table } from "../../ui/table.ts";

function decorationsByMember(
  decorations: DecorationSummary[],
  struct: number,
): Map<number, string[]> {
  const texts = new Map<number, string[]>();
  for (const { target, member, decoration, parameters } of decorations) {
    if (target !== struct || member === null) continue;
    if (!texts.has(member)) texts.set(member, []);
    // The offset is what people look for, and the pane is narrow.
    texts
      .get(member)
      ?.[decoration === "Offset" ? "unshift" : "push"]([decoration, ...parameters].join(" "));
  }
  return texts;
}

/** The members of a selected struct. */
export default {
  order: 18,
  render(context) {
    const struct = context.report.list("types").find(({ id }) => id === context.selection.id);
    if (!struct?.memberNames.length) return nothing;
    const decorations = decorationsByMember(context.report.list("decorations"), struct.id);
    return html`<section>
      <h3>Members</h3>
      ${table({
        label: "Members",
        rows: struct.parts.map((type, index) => ({
          index,
          type,
          name: struct.memberNames[index] ?? "",
        })),
        columns: [
          { title: "No.", className: "numeric", cell: ({ index }) => index },
          {
            title: "Member",
            className: "code",
            cell: ({ type, name }) => html`${typeLink(context, type)} <bdi>${name}</bdi>`,
          },
          {
            title: "Decorations",
            className: "code muted",
            cell: ({ index }) => decorations.get(index)?.join(", "),
          },
        ],
        filterText: ({ name, type }) => `${name} ${context.module.peek.typeText(type)}`,
      })}
    </section>`;
  },
} satisfies DetailSection;
