// Cuts Khronos' roadmap profiles down to what a device check reads.
import { readFileSync } from "node:fs";
import { join } from "node:path";

type Members = Record<string, unknown>;

interface Capabilities {
  extensions?: Members;
  features?: Members;
  properties?: Members;
}

interface Profile {
  label: string;
  "api-version": string;
  profiles?: string[];
  capabilities: string[];
}

interface ProfilesFile {
  capabilities: Record<string, Capabilities>;
  profiles: Record<string, Profile>;
}

/** src/requirements/vulkan/limit_table.rs names these by itself. */
const LIMIT_OR_ITS_FEATURE = /^(max|min)[A-Z]|UpdateAfterBind$/;

function isObject(value: unknown): value is Members {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Copies the wanted leaves of `source` into `target`, and the objects on the way to them. */
function mergeWanted(target: Members, source: object, wanted: Set<string>): Members {
  for (const [key, value] of Object.entries(source)) {
    if (isObject(value)) {
      const existing = target[key];
      const merged = mergeWanted(isObject(existing) ? existing : {}, value, wanted);
      if (Object.keys(merged).length > 0) target[key] = merged;
    } else if (wanted.has(key) || LIMIT_OR_ITS_FEATURE.test(key)) {
      target[key] = value;
    }
  }
  return target;
}

/** The profiles, oldest first, with one block of capabilities each. */
export function readRoadmap(prefix: string, wanted: Set<string>): ProfilesFile {
  const path = join(prefix, "share/vulkan/registry/profiles/VP_KHR_roadmap.json");
  const source: ProfilesFile = JSON.parse(readFileSync(path, "utf8"));
  const roadmap: ProfilesFile = { capabilities: {}, profiles: {} };
  const byName = Object.entries(source.profiles).sort(([a], [b]) => a.localeCompare(b, "en"));
  for (const [name, profile] of byName) {
    const merged: Members = {};
    for (const block of profile.capabilities) {
      const capabilities = source.capabilities[block];
      if (!capabilities) throw new Error(`${name} has a choice of capabilities: ${block}.`);
      mergeWanted(merged, capabilities, wanted);
    }
    roadmap.capabilities[name] = merged;
    roadmap.profiles[name] = {
      label: profile.label,
      "api-version": profile["api-version"],
      profiles: profile.profiles,
      capabilities: [name],
    };
  }
  return roadmap;
}
