const WORDS_PER_LINE = 8;
const INDENT = "    ";
const HEX_DIGITS = new TextEncoder().encode("0123456789abcdef");
const BLANK_WORD = "0x00000000, ";

/** `Mesh-2.frag.spv` as `Mesh_2_frag_spv`. The ending keeps it clear of every keyword. */
function identifier(fileName: string): string {
  const words = fileName.replace(/\.(spv|spvasm|h|txt)$/i, "").match(/[A-Za-z0-9]+/g) ?? [];
  const prefix = /^[A-Za-z]/.test(words[0] ?? "") ? [] : ["shader"];
  return [...prefix, ...words, "spv"].join("_");
}

/** Bytes, because the text of a large module is longer than a string can be. */
function lines(words: Uint32Array): Uint8Array<ArrayBuffer> {
  const blankLine = new TextEncoder().encode(INDENT + BLANK_WORD.repeat(WORDS_PER_LINE));
  const text = new Uint8Array(Math.ceil(words.length / WORDS_PER_LINE) * blankLine.length);
  let end = 0;
  for (let first = 0; first < words.length; first += WORDS_PER_LINE) {
    text.set(blankLine, end);
    end += INDENT.length;
    for (const word of words.subarray(first, first + WORDS_PER_LINE)) {
      for (let digit = 0; digit < 8; digit++)
        text[end + "0x".length + digit] = HEX_DIGITS[(word >>> (28 - 4 * digit)) & 0xf] as number;
      end += BLANK_WORD.length;
    }
    text[end - 1] = "\n".charCodeAt(0);
  }
  return text.subarray(0, end);
}

/** Words, not bytes, so that the array has the alignment that `vkCreateShaderModule` needs. */
export function cArray(fileName: string, words: Uint32Array): Blob {
  const head = `#pragma once\n\n#include <stdint.h>\n\nstatic const uint32_t ${identifier(fileName)}[] = {\n`;
  return new Blob([head, lines(words), "};\n"]);
}
