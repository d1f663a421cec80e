// What the project needs, how to tell that it is there, and where it comes from.
import assert from "node:assert";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { findChromium } from "../lib/chromium.ts";
import { ROOT } from "../lib/paths.ts";
import { findProgram } from "../lib/process.ts";
import { aptInstall, cargoInstall, npmInstall, rustup } from "./installers.ts";
import { locked, pinned } from "./versions.ts";

export interface Tool {
  /** What to install, as a person is told when set-up cannot do it. */
  name: string;
  isInstalled(): boolean;
  /** Its packages in environment.yml. */
  conda?: string[];
  /** Installs it where conda has not. */
  install?(): void;
}

export const WASM_TARGET = "wasm32-unknown-unknown";

/** What a program prints, or nothing if it is absent or fails. */
function output(program: string, ...args: string[]): string {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : "";
}

const runs = (program: string) => output(program, "--version") !== "";

/** A tool of any version, whose conda package has the program's name unless one is given. */
function program(name: string, condaPackage = name): Tool {
  return { name, conda: [condaPackage], isInstalled: () => findProgram(name) !== undefined };
}

const rust: Tool = {
  name: `Rust with the ${WASM_TARGET} target (https://rustup.rs)`,
  isInstalled: () =>
    existsSync(output("rustc", "--print", "target-libdir", "--target", WASM_TARGET)),
  conda: ["rust", `rust-std-${WASM_TARGET}`],
  install: () => rustup("target", "add", WASM_TARGET),
};

export const rustLinters: Tool = {
  name: "rustfmt and clippy",
  isInstalled: () => runs("rustfmt") && runs("cargo-clippy"),
  conda: rust.conda,
  install: () => rustup("component", "add", "rustfmt", "clippy"),
};

const wasmPack: Tool = {
  ...program("wasm-pack"),
  install: () => cargoInstall("wasm-pack", pinned("wasm-pack")),
};

const wasmOpt: Tool = {
  name: `wasm-opt ${pinned("binaryen")} or later (Binaryen)`,
  // Older versions reject instructions that Rust emits today.
  isInstalled: () =>
    Number(/\d+/.exec(output("wasm-opt", "--version"))) >= Number(pinned("binaryen")),
  conda: ["binaryen"],
  install: () => npmInstall("binaryen", pinned("binaryen")),
};

/** The program must be of exactly the crate's version. */
const wasmBindgen: Tool = {
  name: `wasm-bindgen-cli ${locked("wasm-bindgen")}`,
  isInstalled: () => output("wasm-bindgen", "--version").split(" ")[1] === locked("wasm-bindgen"),
  install: () => cargoInstall("wasm-bindgen-cli", locked("wasm-bindgen")),
};

export const BUILD_TOOLS = [rust, wasmPack, wasmOpt, wasmBindgen];

const KHRONOS_PACKAGES = ["spirv-headers", "libvulkan-headers"];

/** The conda environment on PATH that holds the pinned grammar and Vulkan registry. */
function findKhronosPrefix(): string | undefined {
  const prefixes = (process.env.PATH ?? "").split(delimiter).map(dirname);
  return prefixes.find((prefix) => {
    const metadata = join(prefix, "conda-meta");
    const packages = existsSync(metadata) ? readdirSync(metadata) : [];
    return KHRONOS_PACKAGES.every((name) =>
      packages.some((file) => file.startsWith(`${name}-${pinned(name)}-`)),
    );
  });
}

export function khronosPrefix(): string {
  return findKhronosPrefix() ?? assert.fail(`${khronosData.name} are not installed.`);
}

export const khronosData: Tool = {
  name: `conda-forge's ${KHRONOS_PACKAGES.join(" and ")}`,
  isInstalled: () => findKhronosPrefix() !== undefined,
  conda: KHRONOS_PACKAGES,
};

/** Disassembly is compared byte for byte, so the version matters. */
export const spirvTools: Tool = {
  name: `SPIRV-Tools ${pinned("spirv-tools")}`,
  isInstalled: () => output("spirv-dis", "--version").includes(pinned("spirv-tools")),
  conda: ["spirv-tools"],
};

export const glslang = program("glslang");

export const GENERATOR_TOOLS = [khronosData, rustLinters, glslang, spirvTools];

export const spirvCross: Tool = {
  name: "spirv-cross",
  isInstalled: () => findProgram("spirv-cross") !== undefined,
  install: () => aptInstall("spirv-cross"),
};

export const chromium: Tool = {
  name: "Chromium or Chrome (on PATH, or named by CHROME_PATH)",
  isInstalled: () => findChromium() !== undefined,
  install: () => aptInstall("chromium"),
};

const chromedriver: Tool = {
  name: "chromedriver",
  isInstalled: () => runs("chromedriver"),
  install: () => aptInstall("chromium-driver"),
};

/** What `wasm-pack test` needs for each browser that wasm-pack.toml may name. */
export const BROWSER_TOOLS: Record<string, Tool[]> = {
  chrome: [chromium, chromedriver],
  firefox: [program("firefox"), program("geckodriver")],
};

const webkit: Tool = {
  name: "WebKitWebDriver and xvfb-run",
  isInstalled: () => ["WebKitWebDriver", "xvfb-run"].every((name) => findProgram(name)),
  install: () => aptInstall("webkit2gtk-driver", "xvfb", "xauth"),
};

/** The browsers that are driven over WebDriver. */
export const OTHER_ENGINES = [...(BROWSER_TOOLS.firefox ?? []), webkit];

export const DOCUMENTATION_GENERATORS = [
  program("mdbook"),
  program("mkdocs"),
  program("sphinx-build", "sphinx"),
];
