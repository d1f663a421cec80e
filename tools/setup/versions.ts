import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { ROOT } from "../lib/paths.ts";

const read = (name: string) => readFileSync(join(ROOT, name), "utf8");

export const environment: { channels: string[]; dependencies: string[] } = parseYaml(
  read("environment.yml"),
);

/** The version that environment.yml pins a package to. */
export function pinned(name: string): string {
  const version = environment.dependencies.find((it) => it.startsWith(`${name}=`))?.split("=")[1];
  if (!version) throw new Error(`environment.yml does not pin ${name}.`);
  return version;
}

/** The version of a crate in Cargo.lock. */
export function locked(name: string): string {
  const lock = parseToml(read("Cargo.lock")) as { package: { name: string; version: string }[] };
  const version = lock.package.find((crate) => crate.name === name)?.version;
  if (!version) throw new Error(`Cargo.lock does not hold ${name}.`);
  return version;
}
