/** What the grammar and Vulkan say about one opcode, enumerant or extension. */
import { html, type TemplateResult } from "lit";
import type { OperandDescription, ReferenceEntry } from "../../../pkg/spirv_inspector.js";
import { facts } from "../../ui/blocks.ts";
import { formatHex } from "../../ui/format.ts";
import { alternatives } from "../requirements/needs.ts";

const QUANTIFIERS = { one: "", optional: " (optional)", any: " (any number)" };

function names(list: readonly string[], separator: string): TemplateResult | null {
  if (list.length === 0) return null;
  return html`${list.map((name, index) => html`${index > 0 ? separator : ""}<code>${name}</code>`)}`;
}

function operandList(operands: readonly OperandDescription[]): TemplateResult | null {
  if (operands.length === 0) return null;
  const item = ({ name, kind, quantifier }: OperandDescription) =>
    html`<li>${name} <span class="muted">${name === kind ? "" : kind}${QUANTIFIERS[quantifier]}</span></li>`;
  return html`<ol>${operands.map(item)}</ol>`;
}

export function versionRange({ grammar }: ReferenceEntry): string {
  if (!grammar.firstVersion) return "not in core";
  return `${grammar.firstVersion} ${grammar.lastVersion ? `to ${grammar.lastVersion}` : "and later"}`;
}

function vulkan({ vulkan, vulkanAlso }: ReferenceEntry): TemplateResult {
  if (!vulkan) return html`Vulkan 1.0`;
  if (vulkan.length === 0) return html`<span class="muted">not available</span>`;
  const also = vulkanAlso.map(
    (anyOf) => html`<span class="muted">and</span>${alternatives(anyOf)}`,
  );
  return html`${alternatives(vulkan)}${also}`;
}

export const isExtension = ({ grammar }: ReferenceEntry) => grammar.kind === "Extension";

export function entryFacts(entry: ReferenceEntry): TemplateResult {
  const { kind, value, aliases, operands, capabilities, extensions } = entry.grammar;
  const isCapability = kind === "Capability";
  const link = html`<a href=${entry.link} target="_blank" rel="noreferrer">${entry.linkTitle}</a>`;
  if (isExtension(entry)) {
    return facts([
      ["Adds", names(entry.adds, ", ")],
      ["Vulkan", vulkan(entry)],
      ["Specification", link],
    ]);
  }
  return facts([
    ["Does", entry.grammar.summary],
    ["Value", html`${value} <span class="muted">(${formatHex(value)}) in ${kind}</span>`],
    ["Aliases", names(aliases, ", ")],
    ["Operands", operandList(operands)],
    [isCapability ? "Implies" : "Capability", names(capabilities, isCapability ? ", " : " or ")],
    ["Extension", names(extensions, " or ")],
    ["SPIR-V", entry.isExtended ? null : versionRange(entry)],
    ["Vulkan", vulkan(entry)],
    ["Specification", link],
  ]);
}
