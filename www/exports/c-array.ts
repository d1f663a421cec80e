import type { ExportEntry } from "../element/view.ts";

const WORDS_PER_LINE = 8;

/** `Mesh-2.frag.spv` as `Mesh_2_frag_spv`. The ending keeps it clear of every keyword. */
function identifier(fileName: string): string {
  const words = fileName.replace(/\.(spv|spvasm|h|txt)$/i, "").match(/[A-Za-z0-9]+/g) ?? [];
  const prefix = /^[A-Za-z]/.test(words[0] ?? "") ? [] : ["shader"];
  return [...prefix, ...words, "spv"].join("_");
}

function hex(word: number): string {
  return `0x${word.toString(16).padStart(8, "0")},`;
}

/** Words, not bytes, so that the array has the alignment that `vkCreateShaderModule` needs. */
function cArray(name: string, words: Uint32Array): Uint8Array {
  const head = `#pragma once\n\n#include <stdint.h>\n\nstatic const uint32_t ${name}[] = {\n`;
  const tail = "};\n";
  const indent = "    ";
  const lineLength = indent.length + WORDS_PER_LINE * `${hex(0)} `.length;
  const lineCount = Math.ceil(words.length / WORDS_PER_LINE);
  // Bytes, because the text of a large module is longer than a string can be.
  const bytes = new Uint8Array(head.length + lineCount * lineLength + tail.length);
  const encoder = new TextEncoder();
  let length = 0;
  const write = (text: string): void => {
    length += encoder.encodeInto(text, bytes.subarray(length)).written;
  };
  write(head);
  for (let start = 0; start < words.length; start += WORDS_PER_LINE) {
    write(`${indent}${Array.from(words.subarray(start, start + WORDS_PER_LINE), hex).join(" ")}\n`);
  }
  write(tail);
  return bytes.subarray(0, length);
}

export default {
  title: "C array",
  order: 40,
  extension: ".h",
  content: ({ module, fileName }) =>
    cArray(identifier(fileName), new Uint32Array(module.binary().buffer)),
} satisfies ExportEntry;
