// A scenario in the core's terms. A field that the two sides disagree on fails to compile here.
import type { Compression, Conditions, DeviceTimes, HandshakeSpec, Job } from "#types/simulator";
import type { Side } from "../result/network.ts";
import { endSettings } from "../scenario/ends.ts";
import { handshakeEntries, optionEntries } from "../scenario/handshake.ts";
import type { Identity } from "../scenario/identity.ts";
import type { FullScenario } from "../scenario/scenario.ts";
import { compressionOf } from "../stacks/compression.ts";
import { exchangeOf, httpVersionOf } from "../stacks/http.ts";
import { recordPolicy, resolveStacks } from "../stacks/resolve.ts";
import { recentValues } from "../work/recent.ts";
import { mayNeedCompressors, requireCompressors } from "./compressors.ts";
import { type Exact, plan, type Timers } from "./core.ts";
import {
  coreNetwork,
  coreTransport,
  dtlsHandshake,
  quicParameters,
  requireCarried,
} from "./transport.ts";

const HANDSHAKE_FIELDS = Object.keys(handshakeEntries) as (keyof typeof handshakeEntries)[];

/** With `counterparts` the baseline is planned too, which only a whole result needs. */
export function jobOf(scenario: FullScenario, timers: Timers, counterparts = false): Job {
  const { slot, operations } = plan(keyOf(scenario), () => handshakeSpecOf(scenario), counterparts);
  const timesOf = (side: Side): DeviceTimes => ({
    fixedMs: timers[side].fixedMs,
    micros: operations[side].map(
      ({ algorithm, operation }) => timers[side].timing(algorithm, operation).micros,
    ),
  });
  const devices = { client: timesOf("client"), server: timesOf("server") };
  return { slot, conditions: conditionsOf(scenario), devices };
}

/** All that shapes the messages. */
export function handshakeSpecOf(scenario: FullScenario): HandshakeSpec {
  const { protocol, flights, keyExchange, keyShares, server, client } = scenario;
  requireCarried(scenario);
  const stacks = resolveStacks(scenario);
  const spec = {
    protocol,
    flights,
    keyExchange,
    keyShares,
    stackShares: stacks.keyShares,
    options: fieldsOf(scenario, optionEntries),
    quic: quicParameters(scenario),
    dtls: dtlsHandshake(scenario),
    server: compressed(server, compressionOf(scenario, "server")),
    client: client && compressed(client, compressionOf(scenario, "client")),
    clientStack: stacks.client,
    serverStack: stacks.server,
  };
  return spec satisfies Exact<typeof spec, HandshakeSpec>;
}

/** Two scenarios with the same key have the same messages. It costs far less than their spec. */
function keyOf(scenario: FullScenario): string {
  const { server, client, transport } = scenario;
  return JSON.stringify([
    HANDSHAKE_FIELDS.map((name) => scenario[name]),
    abridged(server),
    client && abridged(client),
    transport.kind,
    httpVersionOf(scenario),
    quicParameters(scenario),
    dtlsHandshake(scenario),
  ]);
}

function fieldsOf<Name extends keyof FullScenario>(
  scenario: FullScenario,
  entries: Record<Name, unknown>,
): Pick<FullScenario, Name> {
  const fields = {} as Pick<FullScenario, Name>;
  for (const name in entries) fields[name] = scenario[name];
  return fields;
}

function compressed(identity: Identity, compression: Compression | undefined) {
  if (mayNeedCompressors(compression)) requireCompressors();
  return { ...identity, compression };
}

function conditionsOf(scenario: FullScenario): Conditions {
  const { runs, seed } = scenario;
  const ends = { client: endSettings(scenario, "client"), server: endSettings(scenario, "server") };
  const policyOf = (side: Side) => recordPolicy(scenario, side, ends[side].recordBytes);
  const conditions = {
    network: coreNetwork(scenario),
    transport: coreTransport(scenario, ends),
    records: { client: policyOf("client"), server: policyOf("server") },
    exchange: exchangeOf(scenario),
    runs,
    seed,
  };
  return conditions satisfies Exact<typeof conditions, Conditions>;
}

const chainNumber = recentValues<number>();
let chainsSeen = 0;

/** A number stands for a chain's text, which would take longer to copy than to simulate. */
function abridged(identity: Identity): object {
  const { certificates } = identity;
  if (certificates === undefined) return identity;
  return { ...identity, certificates: chainNumber(certificates, () => ++chainsSeen) };
}
