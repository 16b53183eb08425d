// The usual ways to go post-quantum, made from one scenario.
import { chainText } from "../compare/chain-text.ts";
import type { Engine } from "../engine/engine.ts";
import { SIDES } from "../result/network.ts";
import type { Result } from "../result/result.ts";
import { carriedBy } from "../scenario/carry.ts";
import { endSettings } from "../scenario/ends.ts";
import { getField, setField } from "../scenario/paths.ts";
import {
  carries,
  DEFAULT_TRANSPORT,
  PROTOCOL_FOR_LEAF,
  type Protocol,
  protocolOf,
  transportOf,
} from "../scenario/protocols.ts";
import { parseScenario, type Scenario } from "../scenario/scenario.ts";
import { cleanScenario } from "../stored/url-fragment.ts";
import { firstConnection, rekeyed } from "../sweep/rekey.ts";

/** The share of clients that hold a recent landmark. It is chosen, and not measured. */
export const USUAL_LANDMARK_PERCENT = 90;

const SIGNATURE = "ML-DSA-44";
const KEM = "ML-KEM-768";
const HYBRID = "X25519+ML-KEM-768";
/** Cloudflare's experiment of 2021 ran with this one. */
const LARGER_WINDOW = 30;

/**
 * Today's handshake, and then each option that differs from those before it. Today's is the
 * scenario with the keys that its certificates have or, without certificates, with classical ones.
 */
export function usualOptions(engine: Engine, given: Scenario): Scenario[] {
  const { name, ...scenario } = onThePublicWeb(cleanScenario(given));
  const today = todayOf(engine, scenario);
  const { keyExchange, server } = algorithmsOf(engine, today);
  const withLeaf = (protocol: Protocol, leaf: string): Scenario => {
    const chain = [leaf, ...server.slice(1).map(() => SIGNATURE)];
    const keyed = rekeyed(today, { protocol, keyExchange: HYBRID, chain });
    const { keyShares, ...kept } = today;
    return keyExchange?.quantumResistant
      ? { ...today, ...keyed, keyExchange: today.keyExchange }
      : { ...kept, ...keyed };
  };
  const signed = withLeaf(PROTOCOL_FOR_LEAF.signature, SIGNATURE);
  const options = new Map([[outcomeOf(engine, today), { ...today, name: "Today" }]]);
  const add = (option: Scenario, label: string): void => {
    const outcome = outcomeOf(engine, option);
    if (!options.has(outcome)) options.set(outcome, { ...option, name: label.slice(0, 200) });
  };
  const keys = algorithmsOf(engine, scenario).server.map((key) => key.name);
  const { leaf, label } = protocolOf(scenario);
  const form = scenario.server?.merkleTree ? "Merkle Tree Certificates" : leaf === "kem" && label;
  const own = [form, chainText(keys)].filter(Boolean).join(" of ") || "The scenario";
  const isSigned = outcomeOf(engine, scenario) === outcomeOf(engine, signed);
  add(scenario, name || (isSigned ? SIGNATURE : `${own} (yours)`));
  add(signed, SIGNATURE);
  // Off the web there is no window, and neither of the later options.
  if (transportOf(scenario).offTheWeb) return [...options.values()].map(cleanScenario);
  const [, first] = options.values();
  if (first && endSettings(parseScenario(first), "server").initcwnd < LARGER_WINDOW) {
    add(
      setField(first, "transport.server.initcwnd", LARGER_WINDOW),
      `${first.name} + initcwnd ${LARGER_WINDOW}`,
    );
  }
  add(setField(signed, "server.merkleTree", { kind: "landmark" }), "Merkle Tree Certificates");
  add(overCarrier(withLeaf(PROTOCOL_FOR_LEAF.kem, KEM)), "KEMTLS");
  return [...options.values()].map(cleanScenario);
}

/** Swaps that are spelled differently can give the same chain, which only their outcome shows. */
function outcomeOf(engine: Engine, scenario: Scenario): string {
  const { name, server, client, ...rest } = parseScenario(scenario);
  const { algorithms, kinds } = engine.simulate(firstConnection(scenario), { sample: false });
  return JSON.stringify([rest, algorithms, kinds]);
}

/** An audience is mostly a web site's, whose certificates are larger than a private CA's. */
function onThePublicWeb(scenario: Scenario): Scenario {
  if (transportOf(scenario).offTheWeb) return scenario;
  const { certificates, pki = "public" } = scenario.server ?? {};
  return certificates === undefined ? setField(scenario, "server.pki", pki) : scenario;
}

function todayOf(engine: Engine, scenario: Scenario): Scenario {
  const { tls, leaf } = protocolOf(parseScenario(scenario));
  const { protocol, flights, staleKey, ...rest } = scenario;
  const algorithms = algorithmsOf(engine, scenario);
  const removed = SIDES.flatMap((side) => {
    const isClassical = !algorithms[side].some(
      ({ quantumResistant, kind }) => quantumResistant || kind === "kem",
    );
    return ["swap", "merkleTree", ...(isClassical ? [] : ["chain", "scts.algorithm"])].map(
      (field) => `${side}.${field}`,
    );
  });
  return removed
    .filter((field) => getField(scenario, field) !== undefined)
    .reduce<Scenario>(
      (today, field) => setField(today, field, undefined),
      tls && leaf === "signature" ? scenario : rest,
    );
}

function overCarrier(scenario: Scenario): Scenario {
  const { transport, protocol } = parseScenario(scenario);
  return carries(transport.kind, protocol) ? scenario : carriedBy(scenario, DEFAULT_TRANSPORT);
}

function algorithmsOf(engine: Engine, scenario: Scenario): Result["algorithms"] {
  return engine.simulate(firstConnection(scenario), { sample: false }).algorithms;
}
