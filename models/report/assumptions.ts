// What a report's figures rest on, and where each part of that comes from.
import type { Mix } from "../audience/mix.ts";
import { shareText } from "../audience/share-text.ts";
import { chainText } from "../compare/chain-text.ts";
import { changedSettings } from "../edits/settings.ts";
import type { Engine } from "../engine/engine.ts";
import type { Fleet } from "../fleet/fleet.ts";
import { keysText } from "../fleet/tables.ts";
import type { Result } from "../result/result.ts";
import { datagramBytesOf } from "../scenario/dtls.ts";
import { endSettings } from "../scenario/ends.ts";
import { getField } from "../scenario/paths.ts";
import { protocolOf, transportOf } from "../scenario/protocols.ts";
import { parseScenario, type Scenario } from "../scenario/scenario.ts";
import { stackProfiles } from "../stacks/profiles.ts";
import type { Table } from "../tables/table.ts";
import {
  capitalised,
  formatBytes,
  formatMs,
  formatNumber,
  listed,
  plural,
} from "../wording/format.ts";

type Row = [what: string, value: string, source: string];

export function audienceAssumptions(engine: Engine, mix: Mix): Table {
  const { audience, settings, options } = mix;
  const { rttMs, lossPercent, resumedShare, http3Share, stacks } = audience.profile;
  const [today] = options;
  const hasLandmark = options.some(
    ({ scenario }) => scenario.server?.merkleTree?.kind === "landmark",
  );
  const traits = [
    `RTT of ${formatMs(rttMs.p50)} at the median and ${formatMs(rttMs.p95)} at p95`,
    `${formatNumber(lossPercent)}% loss on average`,
    `${shareText(resumedShare)} resumed`,
    `${shareText(http3Share)} over HTTP/3`,
    ...stacks.map(({ name, share }) => `${shareText(share)} ${name}`),
  ];
  const rows: Row[] = [
    ["Audience", `${audience.name}: ${traits.join(", ")}`, audience.notes.join(" ") || "Yours."],
    ["Rollout", `${formatNumber(settings.rolloutPercent)}% of clients have each option`, "Chosen."],
    ...(hasLandmark
      ? [
          [
            "Landmarks",
            `${formatNumber(settings.landmarkPercent)}% of clients hold a recent one`,
            "Chosen.",
          ] as Row,
        ]
      : []),
    ...options.map(
      ({ name, scenario, typical }): Row => [
        name,
        handshakeText(scenario, typical.result),
        chainSource(scenario),
      ],
    ),
    ...commonRows(engine, today.scenario, audience.sets),
  ];
  return tableOf("Assumed for the audience", rows);
}

export function fleetAssumptions(engine: Engine, fleet: Fleet): Table {
  const { scenario, peers, mutual } = fleet.rules;
  const { keyExchange } = engine.simulate(scenario, { sample: false }).algorithms;
  const rows: Row[] = [
    [
      "Services",
      `${plural(fleet.services.length, "service")} ${keysText(fleet)}${mutual ? ", under mutual TLS" : ""}`,
      "Yours. Sizes are computed from your certificates.",
    ],
    [
      "Peers",
      listed(peers) || "None but those that a service names",
      "Chosen. Their limits are quoted from their source code.",
    ],
    ["Key exchange", keyExchange?.name ?? "None", sourceOf(scenario, "keyExchange")],
    ...commonRows(engine, scenario, []),
  ];
  return tableOf("Assumed wherever a service does not say", rows);
}

function commonRows(engine: Engine, scenario: Scenario, setByRows: string[]): Row[] {
  const full = parseScenario(scenario);
  const { client, server } = engine.simulate(scenario, { sample: false });
  const stacks = stackProfiles(full.stack);
  const { initcwnd, congestion } = endSettings(full, "server");
  const window = `, with ${congestion.toUpperCase()} and an initial window of ${initcwnd} at the server`;
  const { rttMs, downMbps, upMbps, lossPercent, downLossPercent = lossPercent, mtu } = full.network;
  const network = Object.entries({
    rttMs: `RTT of ${formatMs(rttMs)}`,
    downMbps: `${formatNumber(downMbps)} Mbit/s down`,
    upMbps: `${formatNumber(upMbps)} Mbit/s up`,
    lossPercent: `${formatNumber(downLossPercent)}% loss`,
    mtu: `packets of ${formatBytes(mtu)}`,
  }).filter(([field]) => !setByRows.includes(field));
  const others = changedSettings(scenario).filter(({ field }) => !STATED.test(field));
  const timings = [
    ...new Set([...client.operations, ...server.operations].map(({ provenance }) => provenance)),
  ];
  return [
    [
      "Network",
      capitalised(network.map(([, text]) => text).join(", ")),
      sourceOf(scenario, ...network.map(([field]) => `network.${field}`)),
    ],
    [
      "Stacks",
      `Server: ${stacks.server.label}. Client, where none is named: ${stacks.client.label}`,
      sourceOf(scenario, "stack"),
    ],
    [
      "Transport",
      transportOf(full).lockStep
        ? "EAP-TLS, one fragment in each round trip"
        : transportOf(full).datagrams
          ? `DTLS 1.3, with datagrams of ${formatBytes(datagramBytesOf(full))} and ${full.transport.dtls.cookie ? "a" : "no"} cookie exchange`
          : transportOf(full).label + (transportOf(full).window ? window : ""),
      sourceOf(scenario, "transport"),
    ],
    [
      "Devices",
      `Server: ${server.device}. Client: ${client.device}`,
      `${sourceOf(scenario, "cpu")}${timings.length > 0 ? ` Their timings are ${listed(timings)}.` : ""}`,
    ],
    [
      "Response",
      transportOf(full).lockStep
        ? "None: the times end with EAP-Success"
        : formatBytes(full.exchange.responseBytes),
      sourceOf(scenario, "exchange.responseBytes"),
    ],
    ...others.map(({ label, text }): Row => [label, text, "Yours."]),
  ];
}

/** The fields that have a row above. */
const STATED =
  /^(protocol|keyExchange|stack|cpu|(server|client)\.(chain|certificates|swap|pki)|network\.(rttMs|downMbps|upMbps|lossPercent|mtu)|transport\.(kind|initcwnd|congestion)|exchange\.responseBytes)\b/;

function handshakeText(scenario: Scenario, { algorithms, handshakeBytes }: Result): string {
  const chain = (side: "server" | "client"): string =>
    chainText(algorithms[side].map(({ name }) => name));
  const parts = [
    protocolOf(scenario).label,
    algorithms.keyExchange?.name,
    chain("server") && `a chain of ${chain("server")}`,
    scenario.server?.rawPublicKey
      ? "sent as a raw public key"
      : scenario.server?.merkleTree && "sent as a Merkle Tree Certificate",
    chain("client") && `a client's chain of ${chain("client")}`,
  ];
  return `${parts.filter(Boolean).join(", ")}: ${formatBytes(handshakeBytes)}`;
}

function chainSource({ server = {} }: Scenario): string {
  if (server.certificates === undefined)
    return `Computed, from certificates like those of a ${server.pki ?? "private"} CA.`;
  return server.swap
    ? "Computed, from your certificates with new keys."
    : "Computed, from your certificates.";
}

function sourceOf(scenario: Scenario, ...fields: string[]): string {
  const given = fields.filter((field) => getField(scenario, field) !== undefined);
  if (given.length === 0) return "The default.";
  return given.length === fields.length ? "Yours." : "Yours, or the default.";
}

function tableOf(title: string, rows: Row[]): Table {
  return { title, columns: [{ label: "What" }, { label: "Value" }, { label: "From" }], rows };
}
