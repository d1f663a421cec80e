// Reads the parts of vk.xml that concern shaders.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { XMLParser } from "fast-xml-parser";

/** An XML element. Children are always lists, and attributes are under `$`. */
interface Element {
  $?: Record<string, string | undefined>;
  [child: string]: unknown;
}

/** A core version such as "1.2". All are 1.x, so they sort as text. */
export type Version = string;

export interface Structure {
  name: string;
  aliases: string[];
  sType: string | undefined;
  members: string[];
}

/** A core version or an extension. */
export interface Provider {
  types: string[];
  /** The features that it makes mandatory. */
  features: { struct: string; name: string }[];
}

export interface Extension extends Provider {
  name: string;
  isInstance: boolean;
  isProvisional: boolean;
  depends: string | undefined;
  promotedTo: Version | undefined;
}

/** The attributes of an `<enable>` element. */
export type Enable = Record<string, string | undefined>;

export interface Registry {
  headerVersion: string;
  /** By name and by alias. */
  structures: Map<string, Structure>;
  versions: Map<Version, Provider>;
  extensions: Map<string, Extension>;
  spirvCapabilities: Map<string, Enable[]>;
  spirvExtensions: Map<string, Enable[]>;
}

export function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`The Vulkan registry has no ${what}.`);
  return value;
}

/** "VK_VERSION_1_2" gives "1.2", and anything else nothing. */
export function versionOf(name: string | undefined): Version | undefined {
  return /^VK_VERSION_(\d)_(\d)$/
    .exec(name ?? "")
    ?.slice(1)
    .join(".");
}

/** The elements at a path, less those of Vulkan SC and of disabled extensions. */
function select(parent: Element, ...path: string[]): Element[] {
  const isVulkan = ({ $ }: Element) =>
    ($?.api ?? $?.supported ?? "vulkan").split(",").includes("vulkan");
  const step = (elements: Element[], name: string) =>
    elements.flatMap((element) => (element[name] ?? []) as Element[]).filter(isVulkan);
  return path.reduce(step, [parent]);
}

function attribute(element: Element, name: string): string {
  return found(element.$?.[name], `attribute ${name} in ${JSON.stringify(element.$)}`);
}

function readStructures(registry: Element): Map<string, Structure> {
  const types = select(registry, "types", "type").filter(
    ({ $ }) => $?.category === "struct" && $.name?.startsWith("VkPhysicalDevice"),
  );
  const structures = new Map<string, Structure>();
  for (const type of types.filter(({ $ }) => !$?.alias)) {
    const name = attribute(type, "name");
    const members = select(type, "member");
    structures.set(name, {
      name,
      aliases: [],
      sType: members[0]?.$?.values,
      members: members.map((member) => String(member.name)),
    });
  }
  for (const type of types.filter(({ $ }) => $?.alias)) {
    const structure = found(structures.get(attribute(type, "alias")), attribute(type, "alias"));
    structure.aliases.push(attribute(type, "name"));
    structures.set(attribute(type, "name"), structure);
  }
  return structures;
}

function readProvider(elements: Element[]): Provider {
  const blocks = elements.flatMap((element) => select(element, "require"));
  const unconditional = blocks.filter(({ $ }) => !$?.depends);
  return {
    types: blocks.flatMap((block) => select(block, "type")).map((type) => attribute(type, "name")),
    features: unconditional
      .flatMap((block) => select(block, "feature"))
      .map((feature) => ({
        struct: attribute(feature, "struct"),
        name: attribute(feature, "name"),
      })),
  };
}

function readExtension(element: Element): Extension {
  return {
    ...readProvider([element]),
    name: attribute(element, "name"),
    isInstance: element.$?.type === "instance",
    isProvisional: element.$?.provisional === "true",
    depends: element.$?.depends,
    promotedTo: versionOf(element.$?.promotedto),
  };
}

function readEnables(elements: Element[]): Map<string, Enable[]> {
  const enables = (element: Element) => select(element, "enable").map(({ $ }) => $ ?? {});
  return new Map(elements.map((element) => [attribute(element, "name"), enables(element)]));
}

export function readRegistry(prefix: string): Registry {
  const xml = readFileSync(join(prefix, "share/vulkan/registry/vk.xml"), "utf8");
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    attributesGroupName: "$",
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  });
  const registry = found(select(parser.parse(xml), "registry")[0], "root element");
  // Each version is split into several <feature> elements: base, compute and graphics.
  const features = select(registry, "feature");
  const partsOf = (version: Version) => features.filter(({ $ }) => $?.number === version);
  const versions = [...new Set(features.map((feature) => attribute(feature, "number")))];
  const extensions = select(registry, "extensions", "extension").map(readExtension);
  return {
    headerVersion: found(/VK_HEADER_VERSION<\/name> (\d+)/.exec(xml)?.[1], "header version"),
    structures: readStructures(registry),
    versions: new Map(versions.map((version) => [version, readProvider(partsOf(version))])),
    extensions: new Map(extensions.map((extension) => [extension.name, extension])),
    spirvCapabilities: readEnables(select(registry, "spirvcapabilities", "spirvcapability")),
    spirvExtensions: readEnables(select(registry, "spirvextensions", "spirvextension")),
  };
}
