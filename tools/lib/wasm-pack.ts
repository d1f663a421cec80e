import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "smol-toml";
import { CHROMIUM_FLAGS, findChromium } from "./chromium.ts";
import { ROOT } from "./paths.ts";
import { run } from "./process.ts";

type Settings = {
  build: {
    target: string;
    profile: string;
    features: string[];
    "out-dir": string;
    rustflags?: string[];
  }[];
  test: { browsers: string[] };
};

export const settings = parse(readFileSync(join(ROOT, "wasm-pack.toml"), "utf8")) as Settings;

/** Set-up has put the tools on PATH, so wasm-pack need not download its own. */
const NO_DOWNLOADS = ["--mode", "no-install"];

/** The runner's own 20 seconds are too few for a browser's first start on a busy machine. */
const TEST_TIMEOUT_SECONDS = 180;

/** wasm-bindgen's classes have `Symbol.dispose`, which TypeScript knows only if it is told. */
export const DISPOSABLE_LIB = '/// <reference lib="esnext.disposable" />\n';

/** Builds each wasm with its JavaScript bindings and their declarations. */
export function buildWasm(profileOverride?: string): void {
  for (const { target, profile, features, "out-dir": outDir, rustflags = [] } of settings.build) {
    const options = [
      ...profileOptions(profileOverride ?? profile),
      ...["--target", target, "--out-dir", outDir, "--no-pack"],
      ...[".", "--no-default-features", "--features", features.join()],
    ];
    // The flags suit only the build's own profile.
    const RUSTFLAGS = [process.env.RUSTFLAGS, ...(profileOverride ? [] : rustflags)].join(" ");
    const env = { ...process.env, RUSTFLAGS };
    run("wasm-pack", ["--log-level", "warn", "build", ...NO_DOWNLOADS, ...options], { env });
    // wasm-pack's ignore file would keep its whole output out of `npm pack`.
    rmSync(join(ROOT, outDir, ".gitignore"), { force: true });
    const declarations = join(ROOT, outDir, "spirv_inspector.d.ts");
    writeFileSync(declarations, DISPOSABLE_LIB + readFileSync(declarations, "utf8"));
  }
}

function profileOptions(profile: string): string[] {
  return ["dev", "release"].includes(profile) ? [`--${profile}`] : ["--profile", profile];
}

/** Runs tests/browser.rs in a headless browser. */
export function testWasm(browser: string): void {
  const capabilities = join(ROOT, "target/webdriver.json");
  const chrome = { binary: findChromium(), args: CHROMIUM_FLAGS };
  mkdirSync(dirname(capabilities), { recursive: true });
  writeFileSync(capabilities, JSON.stringify({ "goog:chromeOptions": chrome }));
  const env = {
    ...process.env,
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities,
    WASM_BINDGEN_TEST_TIMEOUT: String(TEST_TIMEOUT_SECONDS),
  };
  const options = ["--headless", `--${browser}`, ...NO_DOWNLOADS, ".", "--test", "browser"];
  run("wasm-pack", ["--log-level", "warn", "test", ...options], { env });
}
