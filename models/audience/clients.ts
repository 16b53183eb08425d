// What becomes of a scenario when one kind of client connects.
import type { Engine } from "../engine/engine.ts";
import { InputError } from "../input/errors.ts";
import { setField } from "../scenario/paths.ts";
import {
  carries,
  DEFAULT_TRANSPORT,
  HTTP3_TRANSPORT,
  protocolOf,
  transportOf,
} from "../scenario/protocols.ts";
import { parseScenario, type Scenario } from "../scenario/scenario.ts";
import { stackProfiles } from "../stacks/profiles.ts";
import type { NeedKind } from "../stacks/speaks.ts";
import { type Gap, gapsOf, gapText, needsOf } from "../stacks/support.ts";
import type { Client } from "./panel.ts";

/** Why a client does not get what was meant for it. */
export interface Reason {
  /** A few words, such as "refused by Java". */
  title: string;
  text: string;
  remedy?: string;
}

export interface Met {
  /** What the two ends agree on. */
  scenario: Scenario;
  /** The same without resumption. A session can be resumed only after it has succeeded. */
  first: Scenario;
  /** The client lacks the group, the compression or QUIC, and the two ends do without. */
  downgrade?: Reason;
  /** It lacks what cannot be negotiated away, so only a server that keeps today's chain serves it. */
  lacks?: Reason;
}

const NEGOTIATED: NeedKind[] = ["groups", "compression", "transports"];

/** Where the audience names no stack, the scenario's own stands for whichever clients there will be. */
export function meet(engine: Engine, scenario: Scenario, client: Client): Met {
  const wanted = forClient(scenario, { ...client, resumed: client.resumed && false });
  const result = withClientNamed(scenario, client, () =>
    engine.simulate(wanted, { sample: false }),
  );
  const full = parseScenario(wanted);
  const profile = stackProfiles(full.stack).client;
  const gaps =
    client.stack === undefined || profile.general
      ? []
      : gapsOf(profile, needsOf(full, result, "client"));
  const has = (kind: NeedKind): boolean => gaps.some((gap) => gap.kind === kind);
  const changes = [
    has("groups")
      ? [
          ["keyExchange", "X25519"],
          ["keyShares", undefined],
        ]
      : [],
    has("compression") ? [["server.compression", undefined]] : [],
  ].flat() as [string, unknown][];
  const agreed = changes.reduce(
    (changed, [field, value]) => setField(changed, field, value),
    scenario,
  );
  const able = has("transports") ? { ...client, overQuic: false } : client;
  const reasonOf = (own: Gap[], title: string, more = ""): Reason | undefined =>
    own.length > 0 ? { title, text: `${profile.label} ${gapText(own)}${more}.` } : undefined;
  const negotiated = gaps.filter(({ kind }) => NEGOTIATED.includes(kind));
  return {
    scenario: forClient(agreed, able),
    first: forClient(agreed, { ...able, resumed: able.resumed && false }),
    downgrade: reasonOf(
      negotiated,
      `${has("groups") ? "a classical key exchange" : has("transports") ? "TCP" : "no compression"} for ${profile.program}`,
      ", and connects without that",
    ),
    lacks: reasonOf(
      gaps.filter((gap) => !negotiated.includes(gap)),
      `not implemented by ${profile.program}`,
    ),
  };
}

/** An error about the input says which option and which clients met it. */
export function withClientNamed<Value>(
  { name }: Scenario,
  client: Client,
  work: () => Value,
): Value {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const who = [client.stack, client.overQuic && "HTTP/3", client.resumed && "resumed"].filter(
      Boolean,
    );
    const place = [name, who.length > 0 && `for the audience's ${who.join(", ")} connections`];
    throw new InputError(place.filter(Boolean).join(", "), error.message);
  }
}

function forClient(scenario: Scenario, { stack, http, overQuic, resumed }: Client): Scenario {
  const full = parseScenario(scenario);
  const changes: [field: string, value: unknown][] = [];
  if (stack !== undefined) {
    changes.push(["stack", { client: stack, server: stackProfiles(full.stack).server.name }]);
  }
  if (transportOf(full).offTheWeb && (overQuic || http)) {
    throw new InputError(
      "transport.kind",
      `${transportOf(full).label} carries no HTTP: take that out of the audience`,
    );
  }
  const { fields } = protocolOf(full);
  if (overQuic && carries(HTTP3_TRANSPORT, full.protocol)) {
    changes.push(
      ["transport.kind", HTTP3_TRANSPORT],
      ["exchange.http", http ?? full.exchange.http],
    );
  } else if (overQuic !== undefined) {
    const version = http ?? full.exchange.http;
    changes.push(["exchange.http", version === "3" ? "2" : version]);
    if (transportOf(full).http) changes.push(["transport.kind", DEFAULT_TRANSPORT]);
  }
  if (resumed === false) changes.push(["resumption", undefined], ["earlyData", undefined]);
  if (resumed && full.resumption === "none" && fields.includes("resumption")) {
    changes.push(["resumption", "psk-dhe"]);
  }
  return changes.reduce((changed, [field, value]) => setField(changed, field, value), scenario);
}
