import { createCipheriv, createHash } from "node:crypto";
import { it } from "vitest";
import { moduleOf } from "../../models/crypto/modules.ts";
import { resolve } from "../../models/crypto/provider.ts";
import { treeHeight } from "../../models/crypto/stateful.ts";
import { load } from "../../models/index.ts";

export const fromHex = (hex) => new Uint8Array(Buffer.from(hex, "hex"));
export const toHex = (bytes) => Buffer.from(bytes).toString("hex");
export const sha256 = (data) => createHash("sha256").update(data).digest("hex");

// Each takes seconds for one key or signature.
const SLOW =
  /^(Classic-McEliece-[68]|SLH-DSA-\w+-(192|256)s|SLH-DSA-SHAKE-128s|LMS-SHA256-H10-W8|XMSSMT-\w+_[46]0\/\d+_512|RSA-4096|ML\w+-RSA(3072|4096))/;

const running = (await load()).algorithms().filter(({ runs }) => runs);
const modules = new Map();
for (const { name, kind } of running) {
  modules.set(name, moduleOf(name, (await resolve(name, kind)).modules[0]));
}
const slowModules = process.env.PQCOST_SLOW?.split(",") ?? [];

/** A test of one algorithm. A slow one runs only if PQCOST_SLOW lists the algorithm's module. */
export function itFor(name, what, body) {
  const isSlow = SLOW.test(name) || treeHeight(name) > (name.startsWith("LMS") ? 10 : 5);
  const isSkipped = isSlow && !slowModules.includes(modules.get(name));
  it.skipIf(isSkipped)(`${name} ${what}${isSlow ? " (slow)" : ""}`, body, 600_000);
}

/** A source of randomness that gives these bytes in order, and fails if it is asked for more. */
export function replay(...hex) {
  let rest = fromHex(hex.join(""));
  return (bytes) => {
    if (bytes.length > rest.length)
      throw new Error("More randomness was drawn than the vector has.");
    bytes.set(rest.subarray(0, bytes.length));
    rest = rest.subarray(bytes.length);
  };
}

/** The SHA-256 of the first case of an algorithm's known-answer file, as we make that case. */
export async function firstCaseDigest(engine, name) {
  const { kind, family } = engine.algorithm(name);
  const generator = family === "HQC" ? hqcGenerator : nistGenerator;
  const [seed, msg] = [new Uint8Array(48), new Uint8Array(33)];
  const first = generator(seed.map((_, index) => index));
  first(seed);
  const random = family === "Kyber" ? inPieces(generator(seed), 32) : generator(seed);
  const scheme = await engine[kind](name, { random });
  const { publicKey: pk, secretKey: sk } = scheme.keygen();
  if (kind === "signature") {
    first(msg);
    const sm = Buffer.concat([scheme.sign(msg, sk), msg]);
    return sha256(caseText({ seed, mlen: msg.length, msg, pk, sk, smlen: sm.length, sm }));
  }
  const { ciphertext: ct } = scheme.encapsulate(pk);
  return sha256(caseText({ seed, pk, sk, ct, ss: scheme.decapsulate(ct, sk) }));
}

function caseText(fields) {
  const text = (value) => (typeof value === "number" ? value : toHex(value).toUpperCase());
  const lines = Object.entries({ count: 0, ...fields });
  return lines.map(([key, value]) => `${key} = ${text(value)}\n`).join("");
}

/** NIST's generator depends on the size of each request, and Kyber's reference code makes two. */
function inPieces(random, length) {
  return (bytes) => {
    for (let at = 0; at < bytes.length; at += length) random(bytes.subarray(at, at + length));
  };
}

/** The generator of NIST's known-answer files: AES-256 CTR_DRBG (SP 800-90A §10.2.1). */
function nistGenerator(seed) {
  let state = Buffer.alloc(48);
  const draw = (length) => {
    const cipher = createCipheriv("aes-256-ctr", state.subarray(0, 32), state.subarray(32));
    const padded = 16 * Math.ceil(length / 16);
    // The counter is raised before each block, so the block at its present value is passed over.
    const stream = cipher.update(Buffer.alloc(16 + padded + 48)).subarray(16);
    state = stream.subarray(padded);
    return stream.subarray(0, length);
  };
  draw(0);
  state = state.map((byte, index) => byte ^ seed[index]);
  return (bytes) => bytes.set(draw(bytes.length));
}

/** The generator of HQC's known-answer files: SHAKE256 of the seed and a domain byte. */
function hqcGenerator(seed) {
  const stream = createHash("shake256", { outputLength: 1024 }).update(seed).update(Buffer.of(0));
  return replay(stream.digest("hex"));
}
