// Writes the Vulkan tables of src/requirements/vulkan. Usage: tsx vulkan.ts <Khronos prefix>
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dependenciesOf } from "./vulkan/dependencies.ts";
import { findMember, type Member, NAMED_BY_RULES } from "./vulkan/members.ts";
import {
  type Enable,
  found,
  type Provider,
  readRegistry,
  type Structure,
  type Version,
  versionOf,
} from "./vulkan/registry.ts";
import { readRoadmap } from "./vulkan/roadmap.ts";

const OUTPUT = new URL("../../src/requirements/vulkan/generated_tables.rs", import.meta.url);
const EXTENSIONS_NAMED_BY_RULES = [
  "VK_KHR_spirv_1_4",
  "VK_KHR_relaxed_block_layout",
  "VK_KHR_portability_subset",
];
/** The registry's entry for this capability has a name that SPIR-V's grammar never had. */
const NOT_IN_GRAMMAR = "ClusterCullingShadingHUAWEI";

const prefix = process.argv[2];
if (!prefix) throw new Error("Pass the prefix under which Khronos' headers are installed.");
const registry = readRegistry(prefix);

/** Numbers things in the order in which they are first asked for. */
class Table<T> {
  readonly rows: T[] = [];

  indexOf(row: T): number {
    const index = this.rows.indexOf(row);
    return index >= 0 ? index : this.rows.push(row) - 1;
  }
}

const texts = new Table<string>();
const extensions = new Table<string>();
const structures = new Table<Structure>();
const members = new Map<string, Member>();

const text = (value: string) => `Text(${texts.indexOf(value)})`;
const version = (value: Version) => `Version::new(${value.replace(".", ", ")})`;
const optional = (value: string | undefined) => (value ? `Some(${value})` : "None");

function extension(name: string): string {
  extensions.indexOf(name);
  return `Extension::${name}`;
}

function member(structure: string, name: string): string {
  const added = findMember(registry, structure, name);
  const known = members.get(added.key) ?? added;
  if (known.homes[0]?.structure !== added.homes[0]?.structure) {
    throw new Error(`Two structures have a member ${name}: add one to KEY_SUFFIXES.`);
  }
  members.set(added.key, known);
  return `Member::${added.key}`;
}

/** The `requires` attribute is left out: the member's homes say the same, and more exactly. */
function enabler(enable: Enable): string {
  const core = versionOf(enable.version);
  if (core) return `Enabler::Version(${version(core)})`;
  if (enable.extension) return `Enabler::Extension(${extension(enable.extension)})`;
  const structure = found(enable.struct ?? enable.property, "structure in an <enable>");
  const target = member(
    structure,
    found(enable.feature ?? enable.member, `member of ${structure}`),
  );
  const isFlag = enable.value !== undefined && enable.value !== "VK_TRUE";
  return isFlag
    ? `Enabler::Flag(${target}, ${text(String(enable.value))})`
    : `Enabler::Member(${target})`;
}

function enablerRows(key: string, enables: Enable[]): string[] {
  return enables.map((enable) => `(${key}, ${enabler(enable)})`);
}

/** Joins the registry to the grammar, whose name for a capability may be a later one. */
function capabilityRows(): string[] {
  const path = join(String(prefix), "include/spirv/unified1/spirv.core.grammar.json");
  type Enumerant = { enumerant: string; aliases?: string[] };
  const kinds: { kind: string; enumerants?: Enumerant[] }[] = JSON.parse(
    readFileSync(path, "utf8"),
  ).operand_kinds;
  const capabilities = kinds.find(({ kind }) => kind === "Capability")?.enumerants ?? [];
  const rows = [...registry.spirvCapabilities].flatMap(([name, enables]) => {
    if (name === NOT_IN_GRAMMAR) return [];
    const known = capabilities.find((it) => it.enumerant === name || it.aliases?.includes(name));
    if (!known) throw new Error(`The SPIR-V grammar has no capability ${name}.`);
    return enablerRows(`Capability::${known.enumerant}`, enables);
  });
  return [...new Set(rows)];
}

function homeRows({ key, homes }: Member): string[] {
  // A version that has both structures needs only the first.
  return homes.map((home, index) => {
    const isSpare = home.version && homes.slice(0, index).some((it) => it.version === home.version);
    if (isSpare && homes.some((it) => it.extension && it.structure === home.structure)) return "";
    const source = home.extension
      ? `Source::Extension(${extension(home.extension)})`
      : `Source::Core(${version(found(home.version, `provider of ${key}`))})`;
    const structure = `Structure(${structures.indexOf(home.structure)})`;
    return `Home(Member::${key}, ${structure}, ${text(home.name)}, ${source})`;
  });
}

function mandateRows(source: string, provider: Provider): string[] {
  const isMandated = ({ homes }: Member) =>
    provider.features.some(({ struct, name }) =>
      homes.some(
        (home) => home.name === name && home.structure === registry.structures.get(struct),
      ),
    );
  return [...members.values()].filter(isMandated).map(({ key }) => `(${source}, Member::${key})`);
}

function table(name: string, type: string, rows: string[]): string {
  const body = rows.filter((row) => row !== "").map((row) => `    ${row},\n`);
  return `pub(super) static ${name}: [${type}; ${body.length}] = [\n${body.join("")}];\n`;
}

function pool(name: string, rows: string[]): string {
  return `pub(super) const ${name}: &str = "\\\n    ${rows.join("|\\\n    ")}";\n`;
}

function constants(type: string, names: string[]): string {
  const body = names.map((name, index) => `    pub const ${name}: Self = Self(${index});\n`);
  return `#[allow(non_upper_case_globals)]\nimpl ${type} {\n${body.join("")}}\n`;
}

// Each step below may name more texts, structures and extensions, so their own tables come last.
const capabilities = capabilityRows();
const spirvExtensions = [...registry.spirvExtensions].flatMap(([name, enables]) =>
  enablerRows(text(name), enables),
);
for (const [structure, names] of Object.entries(NAMED_BY_RULES)) {
  for (const name of names.split(/\s+/)) member(`VkPhysicalDevice${structure}`, name);
}
EXTENSIONS_NAMED_BY_RULES.forEach(extension);
const homes = [...members.values()].flatMap(homeRows);

const extensionRows: string[] = [];
const dependencies: string[] = [];
const mandates = [...registry.versions].flatMap(([core, provider]) =>
  mandateRows(`Source::Core(${version(core)})`, provider),
);
// The loop also visits the dependencies that it adds.
for (const name of extensions.rows) {
  const described = found(registry.extensions.get(name), name);
  const { firstVersion, lastNeededIn } = dependenciesOf(registry, described);
  const scope = described.isInstance ? "Instance" : described.isProvisional ? "Beta" : "Device";
  const promoted = optional(described.promotedTo && version(described.promotedTo));
  extensionRows.push(
    `extension(${text(name)}, Scope::${scope}, ${version(firstVersion)}, ${promoted})`,
  );
  for (const [dependency, last] of lastNeededIn) {
    dependencies.push(`(${extension(name)}, ${extension(dependency)}, ${version(last)})`);
  }
  mandates.push(...mandateRows(`Source::Extension(${extension(name)})`, described));
}

// These two stay out of the pool, so that a build which only makes reports can drop them.
const typeSuffixes = structures.rows.map(({ name, sType = "" }) =>
  name.includes("Features") ? sType.replace("VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_", "") : "",
);
const aliases = structures.rows.flatMap((structure, index) =>
  structure.aliases.map((alias) => `(Structure(${index}), "${alias}")`),
);
const structureRows = structures.rows.map(({ name }) => text(name));
const memberNames = [...members.values()].flatMap((it) => it.homes.map(({ name }) => name));
const roadmap = readRoadmap(prefix, new Set([...extensions.rows, ...memberNames]));
const latest = found([...registry.versions.keys()].at(-1), "version");
const release = `${latest}.${registry.headerVersion}`;

const parts = [
  `// Generated by tools/generate/vulkan.ts from the Vulkan registry ${release}. Do not edit.\n`,
  "use super::registry::{Enabler, Extension, ExtensionRow, Home, Member, Scope, Source, Structure, Text, extension};",
  "use crate::grammar::{Capability, Version};\n",
  `pub(crate) const RELEASE: &str = "${release}";`,
  `pub(crate) const LATEST: Version = ${version(latest)};\n`,
  constants("Extension", extensions.rows),
  constants("Member", [...members.keys()]),
  table("CAPABILITIES", "(Capability, Enabler)", capabilities),
  table("SPIRV_EXTENSIONS", "(Text, Enabler)", spirvExtensions),
  table("HOMES", "Home", homes),
  table("EXTENSIONS", "ExtensionRow", extensionRows),
  table("DEPENDENCIES", "(Extension, Extension, Version)", dependencies),
  table("MANDATES", "(Source, Member)", mandates),
  table("STRUCTURES", "Text", structureRows),
  table("ALIASES", "(Structure, &str)", aliases),
  pool("TYPE_SUFFIXES", typeSuffixes),
  pool("TEXTS", texts.rows),
  `pub(crate) const ROADMAP: &str = r#"${JSON.stringify(roadmap)}"#;\n`,
];
writeFileSync(OUTPUT, parts.join("\n"));
