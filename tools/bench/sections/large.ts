import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { largeModule, modulesUnder } from "../../lib/corpus.ts";
import { openInChromium } from "../browser.ts";
import { figure, megabytes, milliseconds, type Row, table } from "../markdown.ts";
import { ours, PEERS, peerProcessMs, RUNS } from "../readers.ts";

/** Where Debian's libclc-15 puts its two OpenCL modules. */
const LIBCLC = "/usr/lib/clc";

export default async function large(): Promise<string> {
  const libclc = existsSync(LIBCLC) ? modulesUnder(LIBCLC) : [];
  const paths = [largeModule("1mb"), largeModule("10mb"), largeModule("50mb"), ...libclc];
  const row = (label: string, cell: (path: string) => string): Row => [label, ...paths.map(cell)];

  const openings = [];
  for (const path of paths) openings.push(await openInChromium(path));
  const rows = [
    row("Size, MB", (path) => megabytes(statSync(path).size)),
    ...(["inspect", "disassemble, raw ids", "disassemble"] as const).map((work) =>
      row(`**${work}**`, (path) => figure(ours(work, path).warmMs)),
    ),
    ["**drop to first paint**", ...openings.map(({ paintMs }) => figure(paintMs))],
    ["**wasm memory in the page, MB**", ...openings.map((it) => megabytes(it.memoryBytes))],
    ...PEERS.map((peer) => row(peer, (path) => milliseconds(peerProcessMs(peer, path)))),
  ];
  return `## Large modules

Milliseconds, medians of ${RUNS}. Ours are in bold, warm, and include reading the file. A peer's time is its whole process.${libclc.length > 0 ? "" : ` libclc is skipped: it is not in ${LIBCLC}.`}

${table(["Reader", ...paths.map((path) => basename(path))], rows)}`;
}
