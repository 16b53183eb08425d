import { setField } from "./paths.ts";
import { TRANSPORT_TABLE, type TransportKind, transportOf } from "./protocols.ts";
import type { Scenario } from "./scenario.ts";

/** The same connection over another transport. HTTP/3 gives way to HTTP/2, as it does in a browser. */
export function carriedBy(scenario: Scenario, kind: TransportKind): Scenario {
  // A packet's number means another packet over another transport.
  const isMoved = transportOf(scenario) !== TRANSPORT_TABLE[kind];
  const lossless = isMoved ? setField(scenario, "network.drop", undefined) : scenario;
  const moved = setField(lossless, "transport.kind", kind);
  const { offTheWeb, name } = transportOf(scenario);
  const plain =
    isMoved && offTheWeb
      ? setField(setField(moved, `transport.${name}`, undefined), "stack", undefined)
      : moved;
  if (isMoved && TRANSPORT_TABLE[kind].lockStep) return asAuthentication(plain);
  if (isMoved && TRANSPORT_TABLE[kind].offTheWeb) {
    return {
      ...setField(plain, "exchange.http", undefined),
      stack: TRANSPORT_TABLE[kind].stack ?? undefined,
    };
  }
  const given = scenario.exchange?.http;
  if (given === undefined) return plain;
  const http = TRANSPORT_TABLE[kind].http ?? (String(given) === "3" ? "2" : given);
  return setField(plain, "exchange.http", http);
}

/** Other programs speak EAP, nothing follows its handshake, and the client shows a chain like the server's. */
function asAuthentication({ exchange, earlyData, ...scenario }: Scenario): Scenario {
  const { chain, certificates, swap } = scenario.server ?? {};
  const like = Object.entries({ chain, certificates, swap }).filter(([, value]) => value);
  const stack = transportOf(scenario).stack ?? undefined;
  return { ...scenario, stack, client: scenario.client ?? Object.fromEntries(like) };
}
