// The headroom's promise where bytes are not simply added to a plain chain.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { load } from "../../models/index.ts";

const engine = await load();
const certificates = readFileSync(
  new URL("../fixtures/example-chain.pem", import.meta.url),
  "utf8",
);
/** A record's header, content type and tag. */
const FRAMING = 22;

const pick = (...values) => fc.constantFrom(...values);
const drawn = (fields) =>
  fc.sample(
    fc.record({
      stack: fc.record({
        client: pick("chromium", "curl", "go"),
        server: pick("nginx", "go", "node"),
      }),
      network: fc.record({ rttMs: pick(20, 80, 250), downMbps: pick(50, 1000) }),
      transport: fc.record({ kind: pick("tcp", "quic") }),
      ...fields,
    }),
    { numRuns: 24, seed: 7 },
  );

const LONG_CHAIN = { chain: ["ML-DSA-87", "ML-DSA-87", "ML-DSA-87"] };

test.each([
  ["a hello", 0, "publicKeyBytes", {}],
  ["a hello before a client's chain that waits", 0, "publicKeyBytes", { client: LONG_CHAIN }],
  ["a resuming server's flight", 1, "ciphertextBytes", { resumption: "psk-dhe" }],
])("the key share in %s can grow by the spare bytes, and no more", (_, flight, share, settings) => {
  for (const { bytes, ...scenario } of drawn({ bytes: pick(32, 1216, 5000) })) {
    const sizes = { publicKeyBytes: 1100, ciphertextBytes: 1100 };
    const grown = (more) => ({
      ...scenario,
      ...settings,
      keyExchange: { name: "Mine", ...sizes, [share]: bytes + more },
    });
    const { headroom, roundTrips } = engine.simulate(grown(0));
    const costs = (more) => engine.summarise(grown(more)).roundTrips.added > roundTrips.added;
    const { spareBytes } = headroom[flight];
    const within = [0.4, 0.6, 0.8, 1].map((part) => Math.floor(part * (spareBytes - FRAMING)));
    const beyond = [spareBytes + 1, spareBytes + FRAMING + 1];
    expect([within.some(costs), beyond.some(costs)], JSON.stringify(grown(0))).toEqual([
      false,
      true,
    ]);
  }
});

test("a compressed chain's spare bytes count as they are sent", () => {
  const server = fc.record({
    certificates: fc.constant(certificates),
    compression: pick("zlib", "brotli", "zstd"),
    swap: pick(undefined, ["ML-DSA-44"]),
  });
  const outcomes = drawn({ server }).flatMap((scenario) => {
    const { headroom, roundTrips, handshakeBytes } = engine.simulate(scenario);
    const { spareBytes } = headroom[1];
    return [0.97, 0.99, 1, 1.03].flatMap((share) => {
      const addedBytes = Math.round(share * spareBytes);
      const grown = engine.summarise({ ...scenario, server: { ...scenario.server, addedBytes } });
      const overBytes = grown.handshakeBytes - handshakeBytes - spareBytes;
      if (Math.abs(overBytes) <= FRAMING) return [];
      expect(grown.roundTrips.added > roundTrips.added, JSON.stringify(scenario)).toBe(
        overBytes > 0,
      );
      return overBytes > 0;
    });
  });
  expect(new Set(outcomes)).toEqual(new Set([true, false]));
});
