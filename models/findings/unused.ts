// Settings that the user gave and the scenario has no use for. Each gets a notice.

import { SIDES, type Side } from "../result/network.ts";
import type { Finding } from "../result/result.ts";
import { endSettings } from "../scenario/ends.ts";
import { isObject } from "../scenario/fields.ts";
import { PROTOCOL_TABLE, protocolOf, TRANSPORT_TABLE, transportOf } from "../scenario/protocols.ts";
import { isRandom } from "../scenario/random.ts";
import { type FullScenario, parseScenario } from "../scenario/scenario.ts";
import { clientRecordLimit, hasRecords, whyNotGranted } from "../stacks/record-limits.ts";
import { resolveStacks } from "../stacks/resolve.ts";
import { isTls, type Outcome } from "./outcome.ts";

/** The paths that it covers, and why they have no effect in a scenario, if so. The first reason counts. */
type Rule = [fields: RegExp, reason: (setting: Setting) => string | false | undefined];

interface Setting extends FullScenario {
  outcome: Outcome;
  /** What the rule's expression captured. */
  match: string;
  value: unknown;
}

const PROTOCOL_FIELDS = Object.values(PROTOCOL_TABLE).flatMap(({ fields }) => fields);

const RULES: Rule[] = [
  [
    /^(?:exchange\.|transport\.(?:(?:client|server)\.|(?!kind)\w+$)|network\.(?:blackHole|pathMtuAt))/,
    (scenario) => transportOf(scenario).lockStep && "the transport is EAP-TLS",
  ],
  [
    /^exchange\.http$/,
    (scenario) => transportOf(scenario).offTheWeb && `${transportOf(scenario).label} has no HTTP`,
  ],
  [
    /^transport\.(?:client\.|server\.)?(?:initcwnd|congestion)$/,
    (scenario) =>
      !transportOf(scenario).window && `${transportOf(scenario).label} has no congestion control`,
  ],
  [
    /^(?:maxFragmentBytes|recordSizeLimit.*|transport\.(?:client\.|server\.)?recordBytes)$/,
    (scenario) =>
      transportOf(scenario).datagrams &&
      "here transport.dtls.datagramBytes alone sizes the records",
  ],
  [
    /^transport\.(?:client\.|server\.)?(\w+)\./,
    (setting) =>
      setting.match in TRANSPORT_TABLE &&
      setting.transport.kind !== setting.match &&
      `the transport is ${transportOf(setting).label}`,
  ],
  [
    /^transport\.(?:client\.|server\.)?(?:nodelay|writes|receiveBufferBytes)$/,
    // Other transports send a flight whole and at once, which is what these two values ask for.
    ({ value, ...scenario }) =>
      !transportOf(scenario).streamSocket &&
      value !== true &&
      value !== "flight" &&
      "only TCP has it",
  ],
  [
    /^transport\.(?:client\.|server\.)?recordBytes$/,
    (scenario) => !(transportOf(scenario).records && isTls(scenario)) && "there are no TLS records",
  ],
  [
    /^transport\.(?:client\.|server\.)?fq$/,
    ({ value, ...scenario }) =>
      !transportOf(scenario).streamSocket && value === true && "only TCP has it",
  ],
  [
    /^transport\.(?:(client|server)\.)?fq$/,
    ({ match, ...scenario }) =>
      SIDES.filter((side) => side === (match || side)).every(
        (side) => endSettings(scenario, side).congestion === "bbr",
      ) && "BBR paces by itself",
  ],
  [
    /^transport\.(\w+)$/,
    ({ transport, match }) =>
      SIDES.every((side) => Reflect.get(transport[side] ?? {}, match) !== undefined) &&
      "each end has a value of its own",
  ],
  [
    /^network\.(?:pathMtu|pathMtuAtPercent|blackHole)$/,
    ({ network: { mtu, pathMtu = mtu } }) =>
      pathMtu >= mtu && "no link on the path has a pathMtu below the ends' mtu",
  ],
  [
    /^network\.(?:pathMtuAtPercent|blackHole)$/,
    (scenario) => transportOf(scenario).cryptoFrames && "QUIC heeds no ICMP messages",
  ],
  [
    /^network\.pathMtuAtPercent$/,
    ({ network }) => network.blackHole === "both" && "no ICMP message arrives",
  ],
  [
    /^transport\.quic\.burstPackets$/,
    ({ transport }) => transport.quic.pacing === false && "pacing is off",
  ],
  [
    /^transport\.quic\.amplificationFactor$/,
    ({ transport: { quic } }) =>
      (quic.validation ?? "handshake") !== "handshake" && "the client's address is proved first",
  ],
  [
    /^network\.lossPercent$/,
    ({ network }) =>
      network.upLossPercent !== undefined &&
      network.downLossPercent !== undefined &&
      "upLossPercent and downLossPercent replace it",
  ],
  [
    /^network\.burstPackets$/,
    ({ network }) =>
      !isRandom({ network: { ...network, jitterMs: 0 } }) && "there is no random loss",
  ],
  [/^(?:runs|seed)$/, (scenario) => !isRandom(scenario) && "there is no random loss or jitter"],
  [
    new RegExp(`^(${PROTOCOL_FIELDS.join("|")})$`),
    ({ match, ...scenario }) =>
      !protocolOf(scenario).fields.some((field) => field === match) && notRead(scenario),
  ],
  [
    /^(?:stack|keyShares|hybridShares|cipherSuite|serverName|ticket)/,
    (scenario) => !isTls(scenario) && notRead(scenario),
  ],
  [/^(?:server|client)\b/, (scenario) => protocolOf(scenario).leaf === "none" && notRead(scenario)],
  [
    /^keyExchange$/,
    (scenario) => isUnnamedInFlights(scenario, /"keyExchange"/) && "no flight names it",
  ],
  [
    /^(server|client)\b/,
    ({ match, ...scenario }) =>
      isUnnamedInFlights(scenario, new RegExp(`"certificates"|"${match}Key"`)) &&
      "no flight names its key or certificates",
  ],
  [/^maxFragmentBytes$/, whyNotGranted],
  [/^recordSizeLimit\./, (scenario) => !hasRecords(scenario) && "there are no TLS records"],
  [
    /^recordSizeLimit\.server$/,
    (scenario) =>
      !clientRecordLimit(scenario) &&
      "a server may state its limit only if the client states one, so set recordSizeLimit.client too",
  ],
  [
    /^(server|client)\.(?:intermediates|omitRoot|scts|pki|ocsp|merkleTree)/,
    (setting) =>
      setting[setting.match as Side]?.rawPublicKey &&
      `the ${setting.match} sends a raw public key, and no certificate`,
  ],
  [
    /^network\.frameBytes$/,
    ({ network }) => !network.frameOverheadBytes && "frames have no frameOverheadBytes",
  ],
  [/^earlyData$/, ({ resumption }) => resumption === "none" && "no session is resumed"],
  [
    /^ticketBytes$/,
    ({ tickets, resumption }) => tickets === 0 && resumption === "none" && "no ticket is sent",
  ],
  [/^keyShares$/, ({ resumption }) => resumption === "psk" && "psk resumption has no key exchange"],
  [
    /^(server|client)\.(?:intermediates|addedBytes|omitRoot|scts|pki)/,
    ({ match, ...scenario }) => {
      const side = match as Side;
      // A ticket may hold the client's chain.
      if (!isTls(scenario) || (side === "client" && scenario.resumption !== "none")) return false;
      const isSent = scenario.outcome[side].messages.some(({ name }) => /Certificate$/.test(name));
      const isCached = side === "server" && scenario.server.cached;
      return (!isSent || isCached) && `the ${side} sends no chain`;
    },
  ],
  [
    /^(?:hybridShares|(?:server|client)\.compression)$/,
    (scenario) => protocolOf(scenario).legacy && notRead(scenario),
  ],
  [
    /^hybridShares$/,
    ({ outcome, ...scenario }) => {
      const { name = "", parts = [] } = outcome.algorithms.keyExchange ?? {};
      // A stack sends all of its own shares if the key exchange is among them.
      const own = resolveStacks(scenario).keyShares;
      const hasOthers = scenario.keyShares || (own.includes(name) && own.join().includes("+"));
      return !hasOthers && parts.length === 1 && "the key exchange has only one part";
    },
  ],
  [
    /^(server|client)\.intermediates$/,
    (setting) =>
      setting[setting.match as Side]?.merkleTree &&
      "a Merkle Tree Certificate has no intermediates",
  ],
  [
    /^(server|client)\.omitRoot$/,
    (setting) =>
      setting[setting.match as Side]?.certificates === undefined &&
      "a generated chain never sends its root",
  ],
  [
    /^(server|client)\.pki$/,
    (setting) =>
      setting[setting.match as Side]?.certificates !== undefined &&
      "your own certificates are sent with their contents",
  ],
  [
    /^server\.keepClassical$/,
    ({ outcome }) => outcome.keptClassical.length === 0 && "no such signature would be swapped",
  ],
];

export function unusedFindings(scenario: FullScenario, outcome: Outcome): Finding[] {
  const found = givenSettings(scenario).flatMap(([field, value]) => {
    for (const [fields, reasonFor] of RULES) {
      const matched = fields.exec(field);
      const reason = matched && reasonFor({ ...scenario, outcome, match: matched[1] ?? "", value });
      if (reason) return notice(field, `${field} has no effect: ${reason}.`);
    }
    return unsentChain(scenario, field);
  });
  return [...found, ...unreachedDrops(scenario, outcome)];
}

/** It still adds its algorithms to the hello's list, and under TLS 1.2 it chooses the cipher suite. */
function unsentChain({ resumption }: FullScenario, field: string): Finding | [] {
  if (resumption === "none" || !/^server\.(chain|certificates)$/.test(field)) return [];
  const text = `${field} has almost no effect: a resumed session sends no chain.`;
  return { id: "resumed-chain", kind: "unused", severity: "note", text };
}

function notRead(scenario: FullScenario): string {
  return `the protocol is ${scenario.protocol}`;
}

function isUnnamedInFlights(scenario: FullScenario, name: RegExp): boolean {
  return (
    protocolOf(scenario).fields.includes("flights") && !name.test(JSON.stringify(scenario.flights))
  );
}

function unreachedDrops({ network: { drop } }: FullScenario, { trace }: Outcome): Finding[] {
  const { packets, sent } = trace;
  // A long trace lists only its first packets.
  if (drop.length === 0 || packets.length < sent.client.packets + sent.server.packets) return [];
  const names = new Set(packets.map(({ dropName }) => dropName));
  // Over QUIC, syn and synack are the first datagrams, which the trace names by their numbers.
  const missed = drop.filter((name) => !names.has(name) && !name.startsWith("syn"));
  if (missed.length === 0) return [];
  const shown = `${missed.slice(0, 5).join(", ")}${missed.length > 5 ? " and more" : ""}`;
  return [
    notice("network.drop", `network.drop has no effect at ${shown}: no such packet is sent.`),
  ];
}

function notice(field: string, text: string): Finding {
  return { id: `unused-${field}`, kind: "unused", severity: "note", text };
}

const defaultsByProtocol = new Map<string, FullScenario>();

/** The path and the value of each field that is not at its default. */
function givenSettings(scenario: FullScenario): [field: string, value: unknown][] {
  const { protocol, client } = scenario;
  const defaults = defaultsByProtocol.get(protocol) ?? parseScenario({ protocol, client: {} });
  defaultsByProtocol.set(protocol, defaults);
  const found: [string, unknown][] = client ? [["client", client]] : [];
  const visit = (group: Record<string, unknown>, usual: unknown, path: string): void => {
    for (const key in group) {
      const [value, usualValue] = [group[key], isObject(usual) ? usual[key] : undefined];
      if (value === usualValue || value === undefined) continue;
      if (GROUPS.test(path + key) && isObject(value)) visit(value, usualValue, `${path}${key}.`);
      else if (!Array.isArray(value) || String(value) !== String(usualValue)) {
        found.push([path + key, value]);
      }
    }
  };
  visit(scenario, defaults, "");
  return found;
}

/** The objects that hold settings. Any other, such as a scheme of the user's own, is one setting. */
const GROUPS = /^(server|client|network|exchange|recordSizeLimit|transport(\.\w+)*)$/;
