// What the core needs of a scenario's two stacks.
import type { ClientStack, RecordPolicy, ServerStack } from "#types/simulator";
import type { Side } from "../result/network.ts";
import { isX25519 } from "../scenario/algorithm.ts";
import { protocolOf, transportOf } from "../scenario/protocols.ts";
import type { FullScenario } from "../scenario/scenario.ts";
import { DEFAULT_STACK } from "../scenario/stack.ts";
import { withAlpn } from "./http.ts";
import { type StackProfile, stackNamed, stackProfiles } from "./profiles.ts";
import { withRecordLimits } from "./record-limits.ts";

/** Those of TLS 1.3 come before it. */
const FIRST_ECDHE_SUITE = 0xc000;
const SUPPORTED_GROUPS = 10;

interface Stacks {
  client: ClientStack;
  server: ServerStack;
  /** The shares that the client sends out of the box. */
  keyShares: string[];
}

export function resolveStacks(scenario: FullScenario): Stacks {
  const profiles = stackProfiles(scenario.stack);
  // Who asks for X25519 and names no program means a classical client, as with any other group.
  const isClassical = profiles.client.name === DEFAULT_STACK && isX25519(scenario.keyExchange);
  const usual = {
    client: profiles.client.client as ClientStack,
    server: profiles.server.server as ServerStack,
    keyShares: isClassical ? [] : (profiles.client.keyShares ?? []),
  };
  const current = transportOf(scenario).datagrams ? underDtls(usual, profiles, scenario) : usual;
  const stacks = protocolOf(scenario).legacy ? heldToTls12(usual, profiles, scenario) : current;
  const { client, server } = withRecordLimits(stacks, scenario);
  return {
    client: { ...client, extensions: withAlpn(client.extensions, scenario, "client") },
    server: { ...server, extensions: withAlpn(server.extensions ?? [], scenario, "server") },
    keyShares: stacks.keyShares,
  };
}

/** A browser keeps its usual hello, and so does a client with `keyShares`. OpenSSL fills any gap. */
function heldToTls12(
  usual: Stacks,
  profiles: Record<Side, StackProfile>,
  { keyShares = [] }: FullScenario,
): Stacks {
  const openssl = stackNamed(DEFAULT_STACK).tls12 as Required<NonNullable<StackProfile["tls12"]>>;
  const offersBoth = usual.client.cipherSuites.some((suite) => suite >= FIRST_ECDHE_SUITE);
  const hello = profiles.client.tls12?.client ?? (offersBoth ? undefined : openssl.client);
  const { ticketBytes, ...server } = profiles.server.tls12?.server ?? openssl.server;
  const tickets = usual.server.tickets && { ...usual.server.tickets, bytes: ticketBytes };
  return {
    ...usual,
    ...(hello &&
      keyShares.length === 0 && { client: { ...usual.client, ...hello }, keyShares: [] }),
    server: { ...usual.server, ...server, tickets },
  };
}

/** A stack without DTLS lends its TLS messages, less the session id (RFC 9147 §5.3). */
function underDtls(
  usual: Stacks,
  profiles: Record<Side, StackProfile>,
  { resumption }: FullScenario,
): Stacks {
  const own = profiles.client.dtls;
  const hello = own?.client ?? { ...usual.client, sessionIdBytes: 0 };
  const { sessionIdBytes = 0, namesOneGroup } = (resumption !== "none" && own?.resuming) || {};
  const extensions = hello.extensions.map((one) =>
    namesOneGroup && one.type === SUPPORTED_GROUPS ? { type: one.type } : one,
  );
  return {
    ...usual,
    client: { ...hello, sessionIdBytes, extensions },
    server: profiles.server.dtls?.server ?? usual.server,
  };
}

export function recordPolicy(
  scenario: FullScenario,
  side: Side,
  largestBytes?: number,
): RecordPolicy {
  const profile = stackProfiles(scenario.stack)[side];
  return {
    ...profile.records?.[side],
    largestBytes,
    paddingBytes: protocolOf(scenario).legacy ? 0 : (profile[side]?.paddingBytes ?? 0),
  };
}
