// Every text form gives the same result as the binary.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { findProgram } from "../../tools/lib/process.ts";
import { cArray } from "../../www/engine/jobs/c-array.ts";
import { example, needsPrograms, scratchFolder } from "../support/files.ts";
import { assemble, disassemble, inspect, Module, splitArrays } from "../support/wasm.ts";

const PATH = example("raymarch.frag.spv");
const BINARY = readFileSync(PATH);
const BYTES = [...BINARY];
const WORDS = [...new Uint32Array(new Uint8Array(BINARY).buffer)];

const hex = (value: number, digits: number) => value.toString(16).padStart(digits, "0");
const list = (values: number[], spell: (value: number) => string | number) =>
  values.map((value, index) => `${spell(value)},${index % 8 === 7 ? "\n" : " "}`).join("");
const hexWords = list(WORDS, (word) => `0x${hex(word, 8)}`);
const hexBytes = list(BYTES, (byte) => `0x${hex(byte, 2)}`);
const output = (program: string, ...args: string[]) => execFileSync(program, args).toString();

function binaryOf(input: string | Uint8Array): Buffer {
  const module = new Module(Buffer.from(input));
  const binary = Buffer.from(module.binary());
  module.free();
  return binary;
}

/** Also tries the text as editors and shells save it. */
function assertSpells(text: string, binary: Buffer, label: string): void {
  const crlf = text.replaceAll("\n", "\r\n");
  const savings = {
    plain: Buffer.from(text),
    crlf: Buffer.from(crlf),
    cr: Buffer.from(text.replaceAll("\n", "\r")),
    "no-break spaces outside strings": Buffer.from(
      text.replace(/("(?:\\.|[^"\\])*")| /gs, (_, string = "\u00a0") => string),
    ),
    "a Markdown fence": Buffer.from(`\`\`\`text\n${text}\n\`\`\`\n`),
    "after its command": Buffer.from(`$ show main.spv\n${text}`),
    "no final newline": Buffer.from(text.trimEnd()),
    "blank lines around": Buffer.from(`\n\n${text}\n\n`),
    "UTF-8 with a mark": Buffer.from(`\ufeff${text}`),
    "UTF-16LE": Buffer.from(`\ufeff${crlf}`, "utf16le"),
    "UTF-16BE": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  };
  for (const [saving, input] of Object.entries(savings)) {
    assert.ok(binaryOf(input).equals(binary), `${label}, ${saving}`);
  }
  assert.deepEqual(inspect(savings.plain), inspect(binary), label);
}

const FORMS = {
  "glslc -mfmt=num": hexWords.replace(/,\s*$/, "\n"),
  "glslc -mfmt=c": `{${hexWords.replace(/,\s*$/, "")}}\n`,
  "dxc -Fh": `#if 0\n${disassemble(BINARY)}/* "\n#if A\n#else\n#endif\n{${hexWords}}\n#endif\n\nconst unsigned char g_main[] = {\n${hexBytes}\n};\n`,
  "decimal C words": `#include <stdint.h>\nstatic const uint32_t a[${WORDS.length}] = { /* {1} */ ${list(WORDS, (word) => `${word}UL`)} // "\n};`,
  "C++ std::array": `namespace a { alignas(4) constexpr std::array<uint32_t, 9> b{{${list(WORDS, (word) => `0X${hex(word, 8).toUpperCase().replace(/..../, "$&'")}u`)}}}; }`,
  "signed bytes": `const char a[] = {${list(BYTES, (byte) => (byte << 24) >> 24)}};`,
  "a macro": `#define CODE { \\\n${hexWords.replaceAll("\n", "\\\n")} }\n`,
  "Rust words": `#[rustfmt::skip]\npub const A: [u32; ${WORDS.length}] = [${list(WORDS, (word) => `0x${hex(word, 8).replace(/..../, "$&_")}_u32`)}];`,
  "Rust bytes": `static A: &'static [u8] = &[${list(BYTES, (byte) => `${byte}u8`)}];`,
  "an array among others": `int a[] = {1, 2}; char magic[] = {3, 2, 35, 7};\n// int old[] = {0x07230203, 1};\nint b[] = {${hexWords}};`,
  JSON: JSON.stringify(WORDS),
  "hex words with 0x": hexWords.replaceAll(",", ""),
  "hex words": WORDS.map((word) => hex(word, 8)).join("\n"),
  "hex bytes": BYTES.map((byte) => hex(byte, 2).toUpperCase()).join(" "),
  "a hex string": BINARY.toString("hex"),
  base64: `${BINARY.toString("base64").replace(/.{76}/g, "$&\n")}\n`,
  base64url: BINARY.toString("base64url"),
  "a data URL": `data:application/octet-stream;base64,${BINARY.toString("base64")}`,
  assembly: disassemble(BINARY, { rawIds: true }),
};

for (const [label, text] of Object.entries(FORMS)) {
  test(`reads ${label}`, () => assertSpells(text, BINARY, label));
}

test("reads what glslang writes", needsPrograms("glslang"), () => {
  const folder = scratchFolder({ "a.comp": "#version 450\nvoid main() {}\n" });
  const compile = (...options: string[]) => {
    output("glslang", "-V", join(folder, "a.comp"), "-o", join(folder, "out"), ...options);
    return readFileSync(join(folder, "out"));
  };
  assertSpells(compile("-x").toString(), compile(), "-x");
  assertSpells(compile("--vn", "code").toString(), compile(), "--vn");
});

// The run of equal words is what dumps shorten to a `*`.
const REPETITIVE = Buffer.from(
  assemble(`${FORMS.assembly}\nOpDecorate %1 BankBitsINTEL${" 0".repeat(41)}`),
);
const DUMPS = {
  xxd: ["", "-i", "-p", "-a", "-u -g1", "-g4 -c32", "-e", "-d", "-o 4096"],
  hexdump: ["", "-C"],
  od: ["", "-A d -t x4 -w4", "-t x1", "-A x -t x1z", "-t x4", "-A n -v -t x4"],
};

for (const [program, optionSets] of Object.entries(DUMPS)) {
  // These are no part of the project's set-up, so a machine may lack them even in CI.
  test(`reads what ${program} writes`, {
    skip: !findProgram(program) && `${program} not on PATH`,
  }, () => {
    const path = join(scratchFolder({ "a.spv": REPETITIVE }), "a.spv");
    for (const options of optionSets) {
      assertSpells(
        output(program, ...options.split(" ").filter(Boolean), path),
        REPETITIVE,
        options,
      );
    }
  });
}

test("a string in assembly keeps its no-break space", () => {
  assert.match(disassemble(Buffer.from('OpName\u00a0%1 "a\u00a0b"')), /"a\u00a0b"/);
});

test("the bytes of a big-endian file stay big-endian", () => {
  const swapped = Buffer.from(BINARY).swap32();
  for (const text of [swapped.toString("hex"), swapped.toString("base64"), `{${[...swapped]}}`]) {
    assert.deepEqual(inspect(Buffer.from(text)), inspect(swapped));
  }
});

test("several arrays are named, and can each be opened", () => {
  const other = readFileSync(example("mesh.vert.spv"));
  const header = Buffer.from(
    `struct S { public: static const std::uint8_t first[SIZE] __attribute__((aligned(4))) = {${[...other]}}; };
     pub const SECOND: &[u32] = &[${WORDS}];
     const std::vector<uint32_t> third{${WORDS}};`,
  );
  assert.throws(
    () => inspect(header),
    /several.*first \(line 1\), SECOND \(line 2\), third \(line 3\)/,
  );
  const arrays = splitArrays(header).map(({ name, bytes }) => [name, Buffer.from(bytes)]);
  assert.deepEqual(arrays, [
    ["first (line 1)", other],
    ["SECOND (line 2)", BINARY],
    ["third (line 3)", BINARY],
  ]);
  assert.deepEqual(splitArrays(BINARY), []);
  assert.deepEqual(splitArrays(Buffer.from(hexWords)), []);
});

test("a damaged text gets the place and the cause, and is never misread", () => {
  const dump = "00000000: 0302 2307 0000 0100  ..#.....\n00000008: 0000 0000 0100 0000  ........\n";
  const cases: [string, RegExp][] = [
    ["{0x07230203, 0x10000,\n 0x1g}", /found "0x1g" \(at line 2, column 2\)/],
    ["{3, 2, 35, 7, 0, 256}", /fits in 8 bits.*column 18/],
    ["{0x07230203, 0x10000,\n#ifdef A\n1,\n#endif\n}", /found "#" \(at line 2/],
    ["{0x07230203, 0x10000,, 1}", /found "," \(at line 1, column 22\)/],
    ["{0x07230203, 0x10000, …}", /found "…"/],
    ["0000000 001003 003443 000008", /Expected 6 octal digits.*column 23/],
    ["{0x07230203, 0x10000, ... }", /found "\."/],
    ["07230203 00010000 0008", /Expected 8 hex digits.*column 19/],
    ["030223070000010", /pairs of hex digits.*column 15/],
    [`${dump}00000018: 0000`, /byte 0x10: lines are missing.*line 3/],
    [`${dump}*\nffffff00: 0000`, /larger than the limit/],
    ["AwIjBwAA\nAQ?A", /does not belong in base64 \(at line 2, column 3\)/],
    [
      "OpCapability Shader\nOpMemoryModel Logicl GLSL450",
      /Did you mean Logical\? \(at line 2, column 15\)/,
    ],
    ["{0x07230203, 0x10000}", /header is cut short/],
  ];
  for (const [text, message] of cases)
    assert.throws(() => inspect(Buffer.from(text)), message, text);
  const cut = inspect(Buffer.from(`uint32_t a[] = {${WORDS.slice(0, 200)}`));
  assert.match(cut.diagnostics.map(({ message }) => message).join(), /cut short/);
});

test("a file that is not SPIR-V is told what it looks like", () => {
  const cases: [string, RegExp][] = [
    ["", /empty/],
    [" \r\n", /empty/],
    ["// A shader\n#version 450\nvoid main() {}", /GLSL source.*glslang -V/],
    ["out vec4 color;\nvoid main() {}", /GLSL/],
    ["float4 main() : SV_Target { return 0; }", /HLSL.*dxc -spirv/],
    ["@fragment fn main() -> @location(0) vec4<f32> {}", /WGSL/],
    ["#include <metal_stdlib>\nkernel void f(device float4* a) {}", /Metal/],
    ["__kernel void f(__global float4* a) {}", /OpenCL C/],
    ["kernel void f(global int* a) {}", /OpenCL C/],
    ["DXBC\x01\x02\0\0", /DXIL or DXBC/],
    ["const unsigned char g_main[] = {\n 0x44, 0x58, 0x42, 0x43 };", /DXIL or DXBC/],
    ["BC\xc0\xde\x35\x14\0\0", /LLVM bitcode/],
    ["; ModuleID = 'a'\n%struct.S = type { i32 }", /LLVM/],
    ["version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", /git lfs pull/],
    ["\n<!DOCTYPE html><main>Not found</main>", /HTML page/],
    ["PK\x03\x04\0\0", /archive/],
    ["\x1f\x8b\x08\0", /compressed/],
    [`${"a.spv".padEnd(257, "\0")}ustar\0`, /archive/],
    ['{ "layout": 1 }', /JSON/],
    ["\xff\xfe\x03\0\x02\0#\0\x07\0", /saved as text/],
    ["HEAD\0\0\0\0\x03\x02#\x07", /has it at byte 8/],
    ["00000000: 8950 4e47  main", /looks like a dump/],
    ["\x89PNG\0\0", /magic number 0x07230203/],
  ];
  for (const [text, message] of cases) {
    for (const read of [inspect, splitArrays]) {
      assert.throws(() => read(Buffer.from(text, "latin1")), message, JSON.stringify(text));
    }
  }
});

test("assemble takes only a string", () => {
  assert.throws(() => assemble(BINARY as never), /must be a string/);
});

test("the exported C array compiles, and reads back", needsPrograms("gcc"), async () => {
  const module = new Module(BINARY);
  const header = Buffer.from(
    await cArray('2 "é" */ int.spv', new Uint32Array(module.binary().buffer)).arrayBuffer(),
  );
  module.free();
  const folder = scratchFolder({
    "a.h": header,
    "a.c":
      '#include "a.h"\n#include <stdio.h>\nint main(void) { fwrite(shader_2_int_spv, sizeof shader_2_int_spv, 1, stdout); }',
  });
  output("gcc", "-Wall", "-Werror", join(folder, "a.c"), "-o", join(folder, "a"));
  assert.ok(execFileSync(join(folder, "a")).equals(BINARY));
  assert.ok(binaryOf(header).equals(BINARY));
});
