import { readFileSync } from "node:fs";
import { least } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { advise } from "../../models/advice/advise.ts";
import { boundsOf, combine, forSizes, sizesOf } from "../../models/advice/bounds.ts";
import { candidatesOf, placesOf } from "../../models/advice/candidates.ts";
import { adviceTable, adviceVerdict } from "../../models/advice/report.ts";
import { load, timersOf } from "../../models/engine/engine.ts";
import { InputError } from "../../models/input/errors.ts";
import { CONGESTIONS } from "../../models/scenario/network.ts";
import { TRANSPORT_TABLE, TRANSPORTS } from "../../models/scenario/protocols.ts";
import { parseScenario } from "../../models/scenario/scenario.ts";
import { MOMENTS } from "../../models/sweep/metrics.ts";
import { chainDepth, rekeyed } from "../../models/sweep/rekey.ts";

const engine = await load();
const certificates = readFileSync(
  new URL("../fixtures/example-chain.pem", import.meta.url),
  "utf8",
);
// A larger scale runs the properties for longer.
const SCALE = Number(process.env.PROPERTY_SCALE ?? 1);
const pick = (...values) => fc.constantFrom(...values);
const some = (fields) => fc.record(fields, { requiredKeys: [] });

const identities = fc
  .tuple(
    pick({}, { chain: ["Ed25519", "Ed25519"] }, { certificates }),
    pick(
      {},
      {},
      { intermediates: "suppressed" },
      { scts: { count: 2 }, ocsp: true },
      { compression: "zlib" },
      { cached: true },
      { addedBytes: 9000 },
      { merkleTree: { kind: "standalone" } },
    ),
  )
  .map(([keys, options]) => ({ ...keys, ...options }));

const scenariosOver = (kind, congestion) =>
  fc.record(
    {
      network: some({
        rttMs: pick(0, 0.5, 20, 70, 600, 1500),
        downMbps: pick(0.05, 2, 20, 1000),
        upMbps: pick(0.05, 5, 1000),
        mtu: pick(1280, 1500, 9000),
        queuePackets: pick(5, 50),
      }),
      transport: some({
        fq: fc.boolean(),
        server: some({ initcwnd: pick(2, 50) }),
        initcwnd: pick(1, 4, 10, 32),
        nodelay: fc.boolean(),
        writes: pick("flight", "openssl"),
        quic: some({
          validation: pick("retry", "token"),
          profile: pick("quinn"),
          pacing: fc.boolean(),
        }),
      }).map((transport) => ({ ...transport, kind, congestion })),
      server: identities,
      client: pick(undefined, undefined, {}),
      cpu: pick("server", "laptop", { client: "cortex-m4" }, { server: "cortex-m4" }),
      stack: pick("openssl", "nginx", "giron-go"),
      hybridShares: pick("concatenated", "separate"),
      exchange: some({ responseBytes: pick(0, 15_000, 150_000) }),
    },
    { requiredKeys: ["network", "transport", "server"] },
  );

function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

const scores = ({ front }) =>
  front.map((one) => [one.ms, one.bytes, one.serverCpuMs.toFixed(8)].join()).sort();

const CARRIERS = TRANSPORTS.flatMap((kind) => CONGESTIONS.map((congestion) => [kind, congestion]));

/** Without a window, all controllers are the same. */
const DISTINCT = CARRIERS.filter(
  ([kind, congestion]) => TRANSPORT_TABLE[kind].window || congestion === CONGESTIONS[0],
);

describe.each(DISTINCT)("the pruning over %s with %s", (kind, congestion) => {
  const scenarios = scenariosOver(kind, congestion);
  const seed = 8 + CARRIERS.findIndex((one) => one.join() === [kind, congestion].join());

  test("no handshake beats its bounds", { timeout: 120_000 * SCALE }, () => {
    let checked = 0;
    const choices = fc.array(fc.array(fc.nat(), { minLength: 5, maxLength: 5 }), {
      minLength: 12,
      maxLength: 12,
    });
    const settings = fc.record({
      protocol: pick("tls13", "kemtls"),
      moment: pick(...MOMENTS),
      hybrid: pick("none", "keyExchange", "everywhere"),
    });
    const property = fc.property(
      scenarios,
      settings,
      choices,
      (scenario, { protocol, moment, hybrid }, draws) => {
        const timers = timersOf(parseScenario(scenario));
        const build = ([keyExchange, ...chain]) =>
          rekeyed(scenario, { protocol, keyExchange, chain });
        const candidates = candidatesOf(
          engine,
          { level: 1, maturity: "candidate", hybrid },
          timers,
        );
        // Small algorithms are where the bounds are tight.
        const places = placesOf(
          candidates,
          protocol,
          attempt(() => chainDepth(engine, scenario)) ?? 3,
        ).map((place) => place.filter((one) => one.publicKeyBytes + one.outputBytes < 25_000));
        const bounds = attempt(() =>
          boundsOf(
            engine,
            build,
            places.map(([one]) => one.kind),
            timers,
            moment,
          ),
        );
        fc.pre(bounds !== undefined);
        for (const draw of draws) {
          const algorithms = places.map((place, index) => place[draw[index] % place.length]);
          const built = build(algorithms.map(({ name }) => name));
          const sized = attempt(() => engine.simulate(forSizes(built), { sample: false }));
          const actual = sized && attempt(() => engine.summarise(built));
          if (!actual) continue;
          const load = algorithms
            .map(bounds.loadOf)
            .reduce((all, one) => combine(all, one, (a, b) => a + b), bounds.fixed);
          const bound = bounds.scoreOf(load);
          const said = algorithms.map(({ name }) => name).join();
          expect(bound.bytes, said).toBeLessThanOrEqual(actual.handshakeBytes);
          expect(bound.serverCpuMs, said).toBeCloseTo(actual.cpuMs.server, 8);
          expect(bound.ms, said).toBeLessThanOrEqual(
            actual.times[moment] ?? Number.POSITIVE_INFINITY,
          );
          expect(sized.handshakeBytes, said).toBe(actual.handshakeBytes);
          expect(load.flightBytes, said).toBeLessThanOrEqual(sizesOf(sized).flightBytes);
          checked++;
        }
      },
    );
    fc.assert(property, { numRuns: 25 * SCALE, seed, endOnFailure: true });
    expect(checked).toBeGreaterThan(150);
  });

  test("the front is that of an exhaustive search", { timeout: 120_000 * SCALE }, () => {
    const totals = { pruned: 0, exhaustive: 0 };
    const constraints = fc.record({
      level: pick(5),
      maturity: pick("selected"),
      hybrid: pick("none", "keyExchange", "everywhere"),
      noExtraRoundTrip: pick(false, false, true),
      peers: pick([], [], ["SChannel"], ["Tomcat with OpenSSL"]),
      moment: pick(...MOMENTS),
    });
    const property = fc.property(scenarios, constraints, (scenario, wanted) => {
      const pruned = attempt(() => advise(engine, scenario, wanted, { nearby: false }));
      // Where a peer refuses everything, an exhaustive search is slow and the bounds play no part.
      fc.pre(pruned !== undefined && (pruned.front.length > 0 || wanted.peers.length === 0));
      const exhaustive = advise(engine, scenario, wanted, { exhaustive: true, nearby: false });
      expect(scores(pruned)).toEqual(scores(exhaustive));
      // Two empty fronts show little, so only the others count as runs.
      fc.pre(exhaustive.front.length > 0);
      // No bound foresees a timeout, so none can prune where those take most of the fastest's time.
      const { causes, times } = engine.simulate(pruned.front[0].scenario).trace;
      if (causes.retransmission > times.lastByteMs / 2) return;
      totals.pruned += pruned.simulated;
      totals.exhaustive += exhaustive.simulated;
    });
    fc.assert(property, { numRuns: 3 * SCALE, seed });
    expect(totals.pruned).toBeLessThan(totals.exhaustive / 2);
  });
});

describe("the front", () => {
  test("has the whole response in its summaries, though the search cuts it short", () => {
    const scenario = { exchange: { responseBytes: 2e6 } };
    const { front, nearby } = advise(engine, scenario, { moment: "firstByteMs" });
    expect(front.length).toBeGreaterThan(0);
    for (const choice of [...front, ...nearby]) {
      expect(choice.summary).toEqual(engine.summarise(choice.scenario));
      expect(choice.ms).toBe(choice.summary.times.firstByteMs);
    }
  });

  test("among candidates, it is the front of every summary", { timeout: 60_000 }, () => {
    const scenario = {
      server: { chain: ["Ed25519", "Ed25519"] },
      network: { rttMs: 70, downMbps: 12 },
    };
    const wanted = { level: 5, maturity: "candidate", hybrid: "none", protocols: ["tls13"] };
    const [exchanges, leaves, roots] = placesOf(
      candidatesOf(engine, wanted, timersOf(parseScenario(scenario))),
      "tls13",
      2,
    );
    const all = exchanges
      .flatMap((kem) =>
        leaves.flatMap((leaf) => roots.map((root) => [kem.name, leaf.name, root.name])),
      )
      .map(([keyExchange, ...chain]) => ({ ...scenario, keyExchange, server: { chain } }))
      .flatMap((one) => {
        const summary = attempt(() => engine.summarise(one));
        // OpenSSL refuses a longer certificate list.
        return summary?.handshakeBytes < 102_400
          ? [[summary.times.clientCanSendMs, summary.handshakeBytes, summary.cpuMs.server]]
          : [];
      });
    const beats = (one, other) =>
      one.every((value, index) => value <= other[index]) &&
      one.some((value, index) => value < other[index]);
    const front = all.filter((one) => !all.some((other) => beats(other, one)));
    const expected = new Set(front.map(([ms, bytes, cpu]) => [ms, bytes, cpu.toFixed(8)].join()));
    expect(expected.size).toBeGreaterThan(3);
    expect(scores(advise(engine, scenario, wanted))).toEqual([...expected].sort());
  });
});

describe("the constraints", () => {
  const used = ({ front }) =>
    front.flatMap(({ scenario }) => {
      const { keyExchange, server } = engine.simulate(scenario, { sample: false }).algorithms;
      return [keyExchange, ...server];
    });

  test("by default it keeps to standards, TLS 1.3 and a deployed hybrid group", () => {
    const advice = advise(engine, {});
    expect(least(advice.front, ({ bytes }) => bytes)).toMatchObject({
      protocol: "tls13",
      keyExchange: "X25519+ML-KEM-768",
      chain: ["ML-DSA-44", "ML-DSA-44", "ML-DSA-44"],
    });
    expect(new Set(used(advice).map(({ status }) => status))).toEqual(new Set(["standard"]));
  });

  test("a level and hybrids hold at every place", () => {
    const algorithms = used(
      advise(engine, {}, { level: 3, maturity: "selected", hybrid: "everywhere" }),
    );
    expect(algorithms.length).toBeGreaterThan(0);
    expect(algorithms.filter(({ level, parts }) => level < 3 || parts.length !== 2)).toEqual([]);
  });

  test("CNSA 2.0 leaves one choice", () => {
    const { front } = advise(
      engine,
      {},
      { cnsa2: true, hybrid: "none", maturity: "candidate", protocols: ["kemtls"] },
    );
    expect(front).toMatchObject([
      {
        protocol: "tls13",
        keyExchange: "ML-KEM-1024",
        chain: Array(3).fill("ML-DSA-87"),
        scenario: { cipherSuite: "TLS_AES_256_GCM_SHA384" },
      },
    ]);
  });

  test("no standard at level 3 fits ten packets, and one fits eleven", () => {
    const wanted = { level: 3, noExtraRoundTrip: true };
    const none = advise(engine, {}, wanted);
    expect(none.front).toEqual([]);
    expect(adviceVerdict(none)).toMatch(/^None of [\d,]+ combinations/);
    expect(
      advise(engine, { transport: { initcwnd: 11 } }, wanted).front[0].summary.roundTrips.added,
    ).toBe(0);
  });

  test("a peer's limit rules out what it would refuse", () => {
    const scenario = { server: { addedBytes: 2000 } };
    expect(advise(engine, scenario, { level: 5 }).front).not.toEqual([]);
    expect(advise(engine, scenario, { level: 5, peers: ["mbed tls"] }).front).toEqual([]);
  });

  test("real certificates stay, with new keys", () => {
    const [fastest] = advise(engine, { server: { certificates } }).front;
    expect(fastest.scenario.server).toEqual({ certificates, swap: fastest.chain });
  });

  test("an algorithm without timings is left out and named, not taken as free", () => {
    const advice = advise(engine, {}, { level: 5, maturity: "candidate" });
    const missing = advice.front.flatMap(({ scenario }) =>
      engine.simulate(scenario).findings.filter(({ id }) => id === "missing-timing"),
    );
    expect(missing).toEqual([]);
  });

  test("a pick that rests on estimated timings says so", () => {
    const cpu = {
      name: "Mine",
      timings: { X25519: { keygen: 50, encapsulate: 100, decapsulate: 50 } },
    };
    expect(advise(engine, { cpu }, { level: 5 }).notes.join()).toMatch(
      /ML-DSA-87 are estimated from another device/,
    );
  });

  test("a protocol that the transport cannot carry is left out, with the reason", () => {
    const advice = advise(
      engine,
      { transport: { kind: "quic" } },
      { level: 5, maturity: "selected" },
    );
    expect(advice.notes.join()).toMatch(/KEMTLS is left out: .*QUIC/);
    expect(new Set(advice.front.map(({ protocol }) => protocol))).toEqual(new Set(["tls13"]));
  });

  test("too many combinations and bad constraints are refused", () => {
    const deep = { server: { chain: Array(9).fill("Ed25519") } };
    expect(() => advise(engine, deep)).toThrow(/combinations are over the limit of/);
    expect(() => advise(engine, {}, { levle: 3 })).toThrow('Did you mean "level"?');
    expect(() => advise(engine, {}, { version: 3 })).toThrow("newer pqcost");
  });
});

test("each pick's figures are those of its scenario, and it has a reason", () => {
  const advice = advise(engine, { network: { rttMs: 70 } }, { level: 5, maturity: "candidate" });
  const { rows } = adviceTable(advice);
  expect(rows.length).toBeGreaterThan(3);
  for (const [index, { scenario }] of advice.front.entries()) {
    const { times, handshakeBytes } = engine.simulate(scenario);
    expect(rows[index].slice(3, 5)).toEqual([times.clientCanSendMs, handshakeBytes]);
    expect(rows[index][6]).toMatch(
      index === 0 ? /^Fastest/ : /Against the fastest: .*less.*, but .*later/,
    );
  }
});

test("the advice offers no scheme that is broken or in dispute, and says why", () => {
  const constraints = { maturity: "candidate", level: 5, protocols: ["tls13", "kemtls-pdk"] };
  const { front, nearby, notes } = advise(engine, {}, constraints);
  const names = [...front, ...nearby].flatMap(({ keyExchange, chain }) => [keyExchange, ...chain]);
  expect(names.length).toBeGreaterThan(0);
  expect(names.join()).not.toMatch(/HAWK|McEliece/);
  expect(notes.join()).toContain("in dispute: Classic McEliece");
});
