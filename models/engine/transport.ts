// A scenario's transport in the core's terms: the settings of its kind alone, for each end.
import type { transports } from "#tables";
import type { DtlsHandshake, Network, QuicParameters, Transport } from "#types/simulator";
import { InputError } from "../input/errors.ts";
import type { Side } from "../result/network.ts";
import { datagramBytesOf } from "../scenario/dtls.ts";
import { type EndSettings, type QuicSettings, quicSettings } from "../scenario/ends.ts";
import {
  carries,
  PROTOCOL_LABELS,
  protocolOf,
  type TransportKind,
  transportOf,
} from "../scenario/protocols.ts";
import type { FullScenario } from "../scenario/scenario.ts";
import type { OwnSettings } from "../scenario/transport-fields.ts";
import { eapProgram } from "../stacks/eap.ts";
import type { Exact } from "./core.ts";

type Ends = Record<Side, EndSettings>;
type Build = (scenario: FullScenario, ends: Ends) => Transport;

/** Each record goes around a buffer that is too small for it. */
const BUFFER_BYTES = { flight: undefined, record: 1, openssl: 4096 };

/** For those that draw on the stacks, or on other parts of the scenario. Any other needs no row. */
const ADAPTED = {
  tcp(_, { client, server }) {
    const transport = { tcp: { client: tcpEnd(client), server: tcpEnd(server) } };
    return transport satisfies Exact<typeof transport, Extract<Transport, { tcp: unknown }>>;
  },
  quic(scenario, sockets) {
    const [client, server] = [quicSettings(scenario, "client"), quicSettings(scenario, "server")];
    const ends = {
      client: quicEnd(client, sockets.client),
      server: quicEnd(server, sockets.server),
    };
    const { validation, amplificationFactor } = server;
    const { initialBytes } = client;
    const transport = { quic: { ends, initialBytes, validation, amplificationFactor } };
    return transport satisfies Exact<typeof transport, Extract<Transport, { quic: unknown }>>;
  },
  dtls(scenario) {
    const { withholdShares, ...given } = scenario.transport.dtls;
    const transport = { dtls: { ...given, datagramBytes: datagramBytesOf(scenario) } };
    return transport satisfies Exact<typeof transport, Extract<Transport, { dtls: unknown }>>;
  },
  eap: eapTransport,
} satisfies Partial<Record<TransportKind, Build>>;

type Window = ReturnType<typeof windowOf>;
type Windowed = Extract<(typeof transports)[number], { window: true }>["name"];
type WithEnds<Kind> = Kind extends Windowed ? { ends: Record<Side, Window> } : unknown;
type AsItIs<Kind> = Kind extends TransportKind
  ? Record<Kind, OwnSettings<Kind> & WithEnds<Kind>>
  : never;
type Unadapted = AsItIs<Exclude<TransportKind, keyof typeof ADAPTED>>;

export function coreTransport(scenario: FullScenario, ends: Ends): Transport {
  const { kind } = scenario.transport;
  const adapt: Build | undefined = Reflect.get(ADAPTED, kind);
  if (adapt) return adapt(scenario, ends);
  const windows = { client: windowOf(ends.client), server: windowOf(ends.server) };
  const own = Reflect.get(scenario.transport, kind);
  const settings = transportOf(scenario).window ? { ...own, ends: windows } : { ...own };
  const transport = { [kind]: settings } as Unadapted;
  return transport satisfies Exact<Unadapted, Transport>;
}

export function requireCarried(scenario: FullScenario): void {
  const { label, cryptoFrames, carries: carried } = transportOf(scenario);
  // For QUIC the core has the reasons.
  if (cryptoFrames || carries(scenario.transport.kind, scenario.protocol)) return;
  const names = carried?.map((name) => PROTOCOL_LABELS[name]).join(" or ");
  const reason = `${label} carries the handshake of ${names}, and not "${protocolOf(scenario).label}"`;
  throw new InputError("transport.kind", reason);
}

/** Under EAP the access link lengthens the path, and routers fragment what a narrow link cannot take. */
export function coreNetwork(scenario: FullScenario): Network {
  if (!transportOf(scenario).lockStep) return scenario.network;
  const { rttMs, mtu, pathMtu = mtu, ...rest } = scenario.network;
  return {
    ...rest,
    rttMs: rttMs + scenario.transport.eap.accessRttMs,
    mtu: Math.min(mtu, pathMtu),
  };
}

function eapTransport(scenario: FullScenario): Transport {
  if (scenario.earlyData) throw new InputError("earlyData", "EAP-TLS has none (RFC 9190)");
  const [client, server] = [eapProgram(scenario, "client"), eapProgram(scenario, "server")];
  const end = ({ fragmentBytes, counting }: typeof client) => ({ fragmentBytes, counting });
  const isSilent = server.resumesWithoutIndication && scenario.resumption !== "none";
  const eap = {
    ends: { client: end(client), server: end(server) },
    attributeBytes: scenario.transport.eap.attributeBytes,
    stateBytes: server.stateBytes,
    acceptBytes: server.acceptBytes,
    indicatesSuccess: !protocolOf(scenario).legacy && !isSilent,
    sessionMs: server.sessionMs,
  };
  return { eap };
}

/** Over QUIC, the settings that shape the handshake's messages. */
export function quicParameters(scenario: FullScenario): QuicParameters | undefined {
  if (!transportOf(scenario).cryptoFrames) return undefined;
  const { profile: client } = quicSettings(scenario, "client");
  const { profile: server, validation } = quicSettings(scenario, "server");
  return { profiles: { client, server }, validation };
}

/** Under DTLS, likewise. */
export function dtlsHandshake(scenario: FullScenario): DtlsHandshake | undefined {
  if (!transportOf(scenario).datagrams) return undefined;
  const { cookie, withholdShares } = scenario.transport.dtls;
  return { cookie, firstHelloDatagram: withholdShares ? datagramBytesOf(scenario) : undefined };
}

function tcpEnd({ initcwnd, congestion, fq, nodelay, writes, receiveBufferBytes }: EndSettings) {
  const writeBuffer = typeof writes === "number" ? writes : BUFFER_BYTES[writes];
  return { initcwnd, congestion, fq, nodelay, writeBuffer, receiveBufferBytes };
}

function quicEnd(quic: QuicSettings, { initcwnd, congestion }: EndSettings) {
  const { initialBytes, validation, amplificationFactor, ...own } = quic;
  return { initcwnd, congestion, ...own };
}

function windowOf({ initcwnd, congestion }: EndSettings) {
  return { initcwnd, congestion };
}
