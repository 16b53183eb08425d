import type { Side } from "../result/network.ts";
import { eapProgram } from "../stacks/eap.ts";
import { exchangeOf } from "../stacks/http.ts";
import { type StackProfile, stackProfiles } from "../stacks/profiles.ts";
import { datagramBytesOf } from "./dtls.ts";
import type { Quic, Socket } from "./network.ts";
import { getField } from "./paths.ts";
import { protocolOf } from "./protocols.ts";
import type { FullScenario } from "./scenario.ts";

type Unbounded = "recordBytes" | "receiveBufferBytes";
type Rare = "burstPackets" | "cryptoBufferBytes";
type Ends = Pick<FullScenario, "protocol" | "transport" | "stack">;

/** One end's settings, none of them left open but those that its stack or QUIC profile decides. */
export type EndSettings = Required<Omit<Socket, Unbounded>> & Pick<Socket, Unbounded>;
export type QuicSettings = Required<Omit<Quic, Rare>> & Pick<Quic, Rare>;

/** Linux's, and a program that hands over each flight whole and at once. */
const SOCKET: EndSettings = {
  initcwnd: 10,
  congestion: "cubic",
  fq: false,
  nodelay: true,
  writes: "flight",
  recordBytes: undefined,
  receiveBufferBytes: undefined,
};

/** The advice of RFC 9000 and RFC 9002. */
const QUIC: QuicSettings = {
  profile: "rfc",
  initialBytes: 1200,
  datagramBytes: 1200,
  validation: "handshake",
  amplificationFactor: 3,
  pacing: true,
  burstPackets: undefined,
  mtuDiscovery: true,
  maxAckDelayMs: 25,
  initialRttMs: 333,
  cryptoBufferBytes: undefined,
};

/** The first that is set counts: `transport.client` or `transport.server`, `transport`, the end's stack. */
export function endSettings(scenario: Ends, side: Side): EndSettings {
  const { transport } = scenario;
  // What a stack says of a transport without a window has none of these names.
  const own = Reflect.get(stackAt(scenario, side) ?? {}, transport.kind)?.[side];
  return firstSet(SOCKET, [transport[side], transport, own]);
}

/** Likewise `transport.quic`, and then the end's stack. */
export function quicSettings(scenario: Ends, side: Side): QuicSettings {
  return firstSet(QUIC, [scenario.transport.quic, stackAt(scenario, side)?.quic?.[side]]);
}

/** For showing: the same scenario, with what its stacks and the defaults decide written out. */
export function spelledOut(scenario: FullScenario): FullScenario {
  const [client, server] = [endSettings(scenario, "client"), endSettings(scenario, "server")];
  const where = (isShared: boolean, own: object, other: object) =>
    Object.fromEntries(
      Object.entries(own).filter(
        ([name, value]) => (Reflect.get(other, name) === value) === isShared,
      ),
    );
  const transport = {
    ...scenario.transport,
    ...where(true, client, server),
    client: where(false, client, server),
    server: where(false, server, client),
    quic: where(true, quicSettings(scenario, "client"), quicSettings(scenario, "server")),
  };
  const { requestBytes } = exchangeOf(scenario);
  return { ...scenario, transport, exchange: { ...scenario.exchange, requestBytes } };
}

/**
 * The value in force at a path, for a control to show. Where one path sets both ends and they
 * differ it is the server's, but for the padding of Initials, which is the client's affair.
 */
export function valueInForce(scenario: FullScenario, path: string): unknown {
  const [, side, name] = /^transport\.(?:(client|server)\.)?(.+)/.exec(path) ?? [];
  if (path === "exchange.requestBytes") return exchangeOf(scenario).requestBytes;
  if (name === "dtls.datagramBytes") return datagramBytesOf(scenario);
  if (name === "eap.fragmentBytes") return eapProgram(scenario, "server").fragmentBytes;
  if (name === undefined) return getField(scenario, path);
  const end = (side as Side | undefined) ?? (name === "quic.initialBytes" ? "client" : "server");
  const quic = quicSettings(scenario, end);
  const transport = { ...scenario.transport, ...endSettings(scenario, end), quic };
  return getField({ transport }, `transport.${name}`);
}

/** A protocol that is not TLS runs in no stack. */
function stackAt(scenario: Ends, side: Side): StackProfile | undefined {
  return protocolOf(scenario).tls ? stackProfiles(scenario.stack)[side] : undefined;
}

function firstSet<Settings extends object>(
  defaults: Settings,
  layers: (Partial<Settings> | undefined)[],
): Settings {
  const settings = { ...defaults };
  // Most layers set little, so it goes through theirs, and the first has the last word.
  for (const layer of layers.toReversed()) {
    for (const name in layer) {
      const key = name as keyof Settings;
      if (key in defaults) settings[key] = layer[key] ?? settings[key];
    }
  }
  return settings;
}
