import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { load } from "../../models/index.ts";
import { STARTER_FLIGHTS } from "../../models/scenario/custom.ts";
import { hurryTheClock } from "../support/clock.js";
import { describeWithShared, sharedPath } from "../support/shared.js";

const engine = await load();
hurryTheClock();

const chain = (leaf) => ({ chain: [leaf, "Ed25519"] });
const SMALL = { server: chain("Ed25519") };
const KEM_LEAF = chain("X25519+ML-KEM-512");

function sizesOf(messages) {
  return messages.map(({ name, bytes, flight, kinds }) => ({ name, bytes, flight, kinds }));
}

describe("engine.handshake", { timeout: 60_000 }, () => {
  it.each([
    ["the default scenario", {}],
    ["a mutual retry", { ...SMALL, client: chain("ECDSA-P-256"), keyShares: ["X448"] }],
    ["mutual KEMTLS", { protocol: "kemtls", server: KEM_LEAF, client: KEM_LEAF }],
    [
      "KEMTLS-PDK with Classic McEliece",
      { protocol: "kemtls-pdk", server: chain("P-256+Classic-McEliece-348864") },
    ],
    [
      "a stale semi-static key",
      { protocol: "kemtls-semi-static", staleKey: true, server: KEM_LEAF, client: KEM_LEAF },
    ],
    ["0-RTT", { ...SMALL, resumption: "psk-dhe", earlyData: true }],
    ["QUIC", { ...SMALL, transport: { kind: "quic" } }],
    ["Chromium against Go", { ...SMALL, stack: { client: "chromium", server: "go" } }],
    ["algorithms of other modules", { keyExchange: "P-256+HQC-1", server: chain("Falcon-512") }],
    [
      "Ed448 under a Brainpool authority",
      { keyExchange: "brainpoolP256r1", server: { chain: ["Ed448", "ECDSA-brainpoolP384r1"] } },
    ],
    ["BIKE and NTRU LPRime", { ...SMALL, keyExchange: "BIKE-L1+ntrulpr761" }],
    ["a stateful authority", { server: { chain: ["Ed25519", "LMS-SHA256-H5-W8"] } }],
    ["a bare hybrid exchange", { protocol: "kex-only", keyExchange: "X25519+Kyber768" }],
    ["a bare X25519 exchange", { protocol: "kex-only", keyExchange: "X25519" }],
  ])("runs %s, with the messages that were simulated", async (_, scenario) => {
    const run = await engine.handshake(scenario, { seed: 1 });
    const simulated = engine.simulate(scenario);
    expect(run.agree).toBe(true);
    for (const side of ["client", "server"]) {
      const messages = run.messages.filter((message) => message.side === side);
      expect(sizesOf(messages)).toEqual(sizesOf(simulated[side].messages));
      for (const { hex, bytes } of messages) expect(hex).toHaveLength(2 * bytes);
      const count = simulated[side].operations.reduce((sum, { count }) => sum + count, 0);
      expect(run[side].operations).toHaveLength(count);
      for (const { micros } of run[side].operations) expect(micros).toBeGreaterThan(0);
    }
  });

  it("runs a composite KEM under a composite authority, each as one operation", async () => {
    const chain = ["MLKEM768-RSA2048-SHA3-256", "MLDSA87-Ed448-SHAKE256"];
    const run = await engine.handshake({ protocol: "kemtls", server: { chain } }, { seed: 1 });
    expect([run.agree, run.bytes]).toEqual([true, run.simulatedBytes]);
    const used = run.client.operations.map(({ algorithm }) => algorithm);
    expect(used).toEqual(expect.arrayContaining(chain));
  });

  it("really compresses, to within a few bytes of what was simulated", async () => {
    const plain = { server: { chain: ["ML-DSA-44", "ML-DSA-44", "ML-DSA-44"] } };
    const run = await engine.handshake(
      { server: { ...plain.server, compression: "zlib" } },
      { seed: 1 },
    );
    expect(run.agree).toBe(true);
    expect(run.bytes).toBeLessThan(engine.simulate(plain).handshakeBytes);
    expect(Math.abs(run.bytes - run.simulatedBytes)).toBeLessThan(40);
  });

  it("extracts the handshake secret from both halves of the hybrid", async () => {
    const run = await engine.handshake({ ...SMALL, cipherSuite: "TLS_AES_128_GCM_SHA256" });
    const { inputs, hex } = run.server.secrets.find(({ name }) => name === "Handshake secret");
    expect(inputs.map(({ algorithm }) => algorithm)).toEqual(["ML-KEM-768", "X25519"]);
    // Derive-Secret of the early secret of zeros, from RFC 8448 §3.
    const salt = "6f2615a108c702c5678f54fc9dbab69716c076189c48250cebeac3576c3611ba";
    const hmac = createHmac("sha256", Buffer.from(salt, "hex"));
    for (const input of inputs) hmac.update(input.hex, "hex");
    expect(hex).toBe(hmac.digest("hex"));
  });

  it("repeats itself under a seed, and never without one", async () => {
    const bytes = async (options) =>
      (await engine.handshake(SMALL, options)).messages.map(({ hex }) => hex).join();
    expect(await bytes({ seed: 7 })).toBe(await bytes({ seed: 7 }));
    expect(await bytes()).not.toBe(await bytes());
  });

  it("tells what it is doing", async () => {
    const progress = [];
    await engine.handshake(SMALL, { onProgress: (step) => progress.push(step) });
    const phases = new Set(progress.map(({ doing }) => doing.split(":")[0]));
    expect([...phases]).toEqual(["Preparing", "Client", "Server", "Timing"]);
    expect(progress.every(({ done, total }) => done <= total)).toBe(true);
  });

  const own = { name: "Mine", publicKeyBytes: 900, signatureBytes: 700 };
  it.each([
    ["keyExchange", { keyExchange: "X25519+NewHope-512" }, /sizes only/],
    ["keyShares[1]", { keyShares: ["X25519+ML-KEM-768", "NewHope-512"] }, /sizes only/],
    ["server.chain[1]", { server: { chain: ["Ed25519", own] } }, /Mine is known by its sizes only/],
    [
      "server.scts.algorithm",
      { server: { ...SMALL.server, scts: { count: 1, algorithm: own } } },
      /Mine/,
    ],
    ["keyExchange", { keyExchange: "ML-DSA-44" }, /signature/],
  ])("refuses what cannot run at %s", async (field, scenario, cause) => {
    await expect(engine.handshake(scenario)).rejects.toMatchObject({
      field,
      reason: expect.stringMatching(cause),
    });
  });

  it("refuses a custom protocol, which has only sizes", async () => {
    const scenario = { protocol: "custom", flights: STARTER_FLIGHTS };
    await expect(engine.handshake(scenario)).rejects.toMatchObject({ field: "protocol" });
  });
});

describeWithShared("engine.handshake on imported certificates", () => {
  it("gives them new keys, and keeps their size", async () => {
    const path = sharedPath("lab/recordings/chains/ml-dsa-44_ml-dsa-65_ml-dsa-87.pem");
    const run = await engine.handshake({ server: { certificates: readFileSync(path, "utf8") } });
    expect(run).toMatchObject({ agree: true, bytes: run.simulatedBytes });
  });
});
