import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { example, needsShared, shared } from "../support/files.ts";
import {
  checkDevice,
  deviceProfiles,
  inspect,
  Module,
  roadmapProfiles,
  searchReference,
} from "../support/wasm.ts";

const plain = readFileSync(example("mesh.vert.spv"));
const rays = readFileSync(example("path.rgen.spv"));
const readDevice = (name: string) => JSON.parse(readFileSync(shared(`devices/${name}`), "utf8"));

test("checkDevice reads every shared device, and its result is plain data", needsShared, () => {
  const names = readdirSync(shared("devices")).filter((name) => name.endsWith(".json"));
  const tracing = names.filter((name) => {
    assert.deepEqual(checkDevice(plain, readDevice(name)).missing, [], name);
    const check = checkDevice(rays, readDevice(name));
    assert.deepEqual(JSON.parse(JSON.stringify(check)), check);
    const features = check.missing.flatMap(({ anyOf }) => anyOf.map(({ feature }) => feature));
    assert.equal(features.includes("rayTracingPipeline"), !check.supported, name);
    return check.supported;
  });
  assert.deepEqual(tracing, ["nvidia-rtx-4070.json"]);
});

test("checkDevice refuses what is no device description", () => {
  const cyclic: Record<string, unknown> = {};
  cyclic.profiles = cyclic;
  const wrong: [unknown, RegExp][] = [
    [undefined, /not a device description/],
    [null, /not a device description/],
    [[], /not a device description/],
    [inspect(plain), /no "profiles" object/],
    ['{ "profiles": {} }', /parsed JSON, not its text/],
    [cyclic, /nested too deeply/],
  ];
  for (const [file, message] of wrong)
    assert.throws(() => checkDevice(plain, file as object), message);
  assert.throws(() => checkDevice(plain, roadmapProfiles(), "none"), /no profile "none"/);
});

test("the roadmap profiles are built in, oldest first", () => {
  const names = deviceProfiles(roadmapProfiles()).map(({ name }) => name);
  assert.deepEqual(names.slice(0, 2), ["VP_KHR_roadmap_2022", "VP_KHR_roadmap_2024"]);
  for (const name of names) assert.ok(checkDevice(plain, roadmapProfiles(), name).supported, name);
});

test("limits follow specialization", needsShared, (t) => {
  const module = new Module(readFileSync(shared("cases/local-size-id/input.spv")));
  t.after(() => module.free());
  const device = readDevice("nvidia-rtx-4070.json");
  assert.ok(module.checkDevice(device).supported);
  module.report({ specialization: { 9: "32" } });
  const reasons = module.checkDevice(device).missing.map(({ reason }) => reason);
  assert.deepEqual(reasons, ["2048 invocations in a workgroup"]);
});

test("the reference is searched by name, alias, number and Vulkan feature", () => {
  const first = (query: string) => searchReference(query)[0]?.grammar.name;
  assert.equal(first("opload"), "OpLoad");
  assert.equal(first("op 61"), "OpLoad");
  assert.equal(first("op 0x3d"), "OpLoad");
  assert.equal(first("OpDecorateStringGOOGLE"), "OpDecorateString");
  assert.equal(first("GLSL.std.450 31"), "Sqrt");
  assert.equal(first("shaderImageFloat32AtomicAdd"), "AtomicFloat32AddEXT");
  assert.equal(first("no such thing"), undefined);
});
