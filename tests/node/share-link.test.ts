import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { decodeShared, encodeShared, MAX_SHARED_BYTES } from "../../www/page/address/share-link.ts";
import { exampleBytes, VERSION_1_FRAGMENT } from "../support/page.ts";

const bytesOf = async (blob: Blob) => Buffer.from(await blob.arrayBuffer());
const blobOf = (bytes: Uint8Array) => new Blob([bytes as BlobPart]);
const fragmentOf = (bytes: Uint8Array) =>
  `share=1&data=${deflateSync(bytes).toString("base64url")}`;

test("a version 1 link gives the bytes that it was made from", async () => {
  const { name, content } = await decodeShared(VERSION_1_FRAGMENT);
  assert.equal(name, "tiny.spv");
  assert.equal(
    createHash("sha256")
      .update(await bytesOf(content))
      .digest("hex"),
    "d6701f8770ae08b504401d3d5552fcb3910c453a11d74c739c3f48e3a4396643",
  );
});

test("a link keeps a module and any name, in characters that need no escape", async () => {
  const module = exampleBytes("mesh.frag.spv");
  const name = 'a&b=#c "ü" %20+.spv';
  const fragment = await encodeShared({ name, content: blobOf(module) });
  assert.match(fragment, /^share=1&name=[\w%+.]+&data=[\w-]+$/);
  const decoded = await decodeShared(fragment);
  assert.equal(decoded.name, name);
  assert.deepEqual(await bytesOf(decoded.content), module);
});

test("a version 2 link carries settings, and refuses any that are not texts by number", async () => {
  const settings = { specialization: { 3: "1.5" }, names: { 42: "a&b=ü" } };
  const content = blobOf(exampleBytes("saxpy.spv"));
  const fragment = await encodeShared({ name: "a.spv", content, settings });
  assert.match(fragment, /^share=2&/);
  assert.deepEqual((await decodeShared(fragment)).settings, settings);

  const withNames = (json: string) =>
    decodeShared(VERSION_1_FRAGMENT.replace("share=1", `share=2&names=${json}`));
  assert.deepEqual((await withNames('{"7":"seven"}')).settings?.names, { 7: "seven" });
  for (const json of ["{", "null", '{"7":7}', '{"__proto__":"a"}'])
    await assert.rejects(withNames(json), /damaged/);
});

test("a link expands up to the cap and no further", async () => {
  const { content } = await decodeShared(fragmentOf(new Uint8Array(MAX_SHARED_BYTES)));
  assert.equal(content.size, MAX_SHARED_BYTES);
  for (const size of [MAX_SHARED_BYTES + 1, 64 << 20]) {
    await assert.rejects(
      decodeShared(fragmentOf(new Uint8Array(size))),
      /expands to more than the limit/,
    );
  }
});

test("a link that is cut short, altered, too long or of a later version says so", async () => {
  for (const cut of [1, 2, 3, 20, 60]) {
    await assert.rejects(decodeShared(VERSION_1_FRAGMENT.slice(0, -cut)), /damaged/);
  }
  await assert.rejects(decodeShared(`${VERSION_1_FRAGMENT.slice(0, -4)}AAAA`), /damaged/);
  await assert.rejects(decodeShared("share=1&data=*"), /damaged/);
  await assert.rejects(decodeShared(fragmentOf(randomBytes(80_000))), /over the limit/);
  await assert.rejects(
    decodeShared(VERSION_1_FRAGMENT.replace("share=1", "share=3")),
    /reads version 1/,
  );
});

test("no link is made that could not be opened", async () => {
  for (const bytes of [randomBytes(80_000), new Uint8Array(MAX_SHARED_BYTES + 1)]) {
    await assert.rejects(
      encodeShared({ name: "big.spv", content: blobOf(bytes) }),
      /big.spv is too large/,
    );
  }
});
