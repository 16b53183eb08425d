// What each protocol and transport is like. Other files ask these tables, and never test a name.
// Their rows are in wasm/protocols/src/lib.rs and wasm/network/src/transports/mod.rs.
import { protocols, transports } from "#tables";
import type * as core from "#types/simulator";
import type { HttpVersion } from "./exchange.ts";

export type Protocol = core.Protocol;
export type TransportKind = KeysOf<core.Transport>;
type KeysOf<Union> = Union extends unknown ? keyof Union : never;

export type AdvisedProtocol = Exclude<(typeof protocols)[number], { advice: null }>["name"];

// Rust has these names as text. A row with one that does not exist fails to compile below.
export interface ProtocolTraits extends core.ProtocolTraits {
  fields: ("resumption" | "earlyData" | "staleKey" | "flights")[];
}

export interface TransportTraits extends core.TransportTraits {
  name: TransportKind;
  carries: Protocol[] | null;
  http: HttpVersion | null;
  rival: TransportKind | null;
}

export const PROTOCOL_TABLE = byName<ProtocolTraits>(protocols);
export const TRANSPORT_TABLE = byName<TransportTraits>(transports);

export const PROTOCOLS = Object.keys(PROTOCOL_TABLE) as Protocol[];
export const TRANSPORTS = Object.keys(TRANSPORT_TABLE) as TransportKind[];

export const DEFAULT_PROTOCOL = "tls13" satisfies Protocol;
export const DEFAULT_TRANSPORT = "tcp" satisfies TransportKind;
export const HTTP3_TRANSPORT = "quic" satisfies TransportKind;

/** The protocol that a leaf's key gets where the user names none. */
export const PROTOCOL_FOR_LEAF = {
  signature: "tls13",
  kem: "kemtls",
  /** A KEM's key that is too large to send. */
  storedKem: "kemtls-pdk",
} as const satisfies Record<string, Protocol>;

export const PROTOCOL_LABELS = Object.fromEntries(
  PROTOCOLS.map((name) => [name, PROTOCOL_TABLE[name].label]),
) as Record<Protocol, string>;

/** The row of a scenario's protocol, in any letter case. An unknown one gets the default's. */
export function protocolOf({ protocol }: { protocol?: Protocol }): ProtocolTraits {
  return PROTOCOL_TABLE[rowName(PROTOCOLS, protocol) ?? DEFAULT_PROTOCOL];
}

/** The row of a scenario's transport, likewise. */
export function transportOf(scenario: { transport?: { kind?: TransportKind } }): TransportTraits {
  return TRANSPORT_TABLE[rowName(TRANSPORTS, scenario.transport?.kind) ?? DEFAULT_TRANSPORT];
}

export function carries(kind: TransportKind, protocol: Protocol): boolean {
  return TRANSPORT_TABLE[kind].carries?.includes(protocol) ?? true;
}

function byName<Row extends { name: string }>(rows: Row[]): Record<Row["name"], Row> {
  return Object.fromEntries(rows.map((row) => [row.name, row])) as Record<Row["name"], Row>;
}

function rowName<Name extends string>(names: Name[], given: unknown): Name | undefined {
  const wanted = String(given).toLowerCase();
  return names.find((name) => name === wanted);
}
