// The flags that set a scenario's fields.
import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import networks from "../data/networks.json";
import { InputError } from "../models/input/errors.ts";
import { parseJson } from "../models/input/json.ts";
import { SIDES } from "../models/result/network.ts";
import { isObject } from "../models/scenario/fields.ts";
import { CONGESTIONS } from "../models/scenario/network.ts";
import { getField, setField } from "../models/scenario/paths.ts";
import { PROTOCOLS, TRANSPORTS } from "../models/scenario/protocols.ts";
import type { Scenario } from "../models/scenario/scenario.ts";
import { stackProfiles } from "../models/stacks/profiles.ts";
import { listed } from "../models/wording/format.ts";
import { inFile, STANDARD_INPUT } from "./files.ts";
import { asList, asNumber } from "./flags.ts";
import { isDevicePath } from "./named-files.ts";
import { printNotice } from "./output.ts";

export interface ScenarioFlags extends Record<string, unknown> {
  hello?: string;
}

export const DEVICE_HELP =
  "a built-in profile, none, or a file: a profile, or the output of openssl speed or liboqs";

const asText = (text: string): string => text;
const asOn = (): boolean => true;
// A path in a flag starts from where the user stands, and not from the scenario's file.
const asPath = (text: string): string => (text === STANDARD_INPUT ? text : resolve(text));
const asDevice = (text: string): string => (isDevicePath(text) ? asPath(text) : text);

const FLAGS: [flag: string, field: string, help: string, read: (text: string) => unknown][] = [
  ["--schemes <file>", "schemes", "your own schemes, to be used by name: a JSON list", asPath],
  ["--protocol <name>", "protocol", PROTOCOLS.join(", "), asText],
  ["--kex <algorithm>", "keyExchange", "key exchange, such as X25519MLKEM768", asText],
  ["--shares <list>", "keyShares", "key shares in the first ClientHello", asList],
  ["--chain <list>", "server.chain", "the server's keys, leaf first, root last", asList],
  ["--pki <kind>", "server.pki", "who issued --chain: a private or a public CA", asText],
  [
    "--certificates <file>",
    "server.certificates",
    "a real chain: PEM, DER, PKCS#7 or s_client's output",
    asPath,
  ],
  ["--swap <list>", "server.swap", "new algorithms for that chain, leaf first", asList],
  [
    "--keep-classical <list>",
    "server.keepClassical",
    "what a swap leaves out: timestamps, staple, client",
    asList,
  ],
  [
    "--compression <name>",
    "server.compression",
    "of the server's chain: negotiated, zlib, brotli or zstd",
    asText,
  ],
  ["--client-chain <list>", "client.chain", "the client's keys, for mutual authentication", asList],
  ["--raw-key", "server.rawPublicKey", "the server sends its leaf's key alone (RFC 7250)", asOn],
  ["--client-raw-key", "client.rawPublicKey", "the client authenticates with one too", asOn],
  ["--record-limit <bytes>", "recordSizeLimit.client", "the client's record_size_limit", asNumber],
  ["--max-fragment <bytes>", "maxFragmentBytes", "the client's max_fragment_length", asNumber],
  ["--stack <name>", "stack", "the program at both ends, such as go or nginx", asText],
  ["--client-stack <name>", "stack.client", "the client, such as chromium or curl", asText],
  ["--server-stack <name>", "stack.server", "the server, such as nginx or node", asText],
  ["--cpu <device>", "cpu", DEVICE_HELP, asDevice],
  ["--rtt <ms>", "network.rttMs", "round-trip time", asNumber],
  ["--down <Mbit/s>", "network.downMbps", "rate to the client", asNumber],
  ["--up <Mbit/s>", "network.upMbps", "rate to the server", asNumber],
  ["--mtu <bytes>", "network.mtu", "size of an IP packet", asNumber],
  ["--path-mtu <bytes>", "network.pathMtu", "MTU of a narrower link on the way", asNumber],
  ["--black-hole <way>", "network.blackHole", "up, down or both: no ICMP tells of it", asText],
  ["--loss <percent>", "network.lossPercent", "random loss in each direction", asNumber],
  ["--drop <list>", "network.drop", "packets to lose, such as syn,down:3", asList],
  ["--transport <kind>", "transport.kind", TRANSPORTS.join(", "), asText],
  ["--datagram <bytes>", "transport.dtls.datagramBytes", "size of a DTLS datagram", asNumber],
  ["--dtls-timeout <ms>", "transport.dtls.timeoutMs", "DTLS's first timeout", asNumber],
  ["--fragment <bytes>", "transport.eap.fragmentBytes", "size of an EAP-TLS fragment", asNumber],
  ["--initcwnd <packets>", "transport.initcwnd", "initial congestion window", asNumber],
  ["--http <version>", "exchange.http", "1.1, 2 or 3, with each program's headers", asText],
  ["--congestion <name>", "transport.congestion", CONGESTIONS.join(", "), asText],
  ["--server-initcwnd <packets>", "transport.server.initcwnd", "for the server alone", asNumber],
  ["--server-congestion <name>", "transport.server.congestion", "for the server alone", asText],
  [
    "--receive-buffer <bytes>",
    "transport.client.receiveBufferBytes",
    "the client's SO_RCVBUF",
    asNumber,
  ],
  ["--response <bytes>", "exchange.responseBytes", "size of the response", asNumber],
  ["--server-ms <ms>", "exchange.serverMs", "the server's time to answer", asNumber],
  ["--runs <count>", "runs", "sample size under random loss", asNumber],
  ["--seed <number>", "seed", "seed of that sample", asNumber],
];

/** What would stand against a field on the command line, and so gives way to it. */
const REPLACED: Record<string, string[]> = {
  "server.chain": ["server.certificates", "server.swap"],
  "server.certificates": ["server.chain"],
  "client.chain": ["client.certificates", "client.swap"],
  "client.certificates": ["client.chain"],
  "network.lossPercent": ["network.upLossPercent", "network.downLossPercent"],
  ...Object.fromEntries(
    ["initcwnd", "congestion", "fq", "nodelay", "writes", "recordBytes", "receiveBufferBytes"].map(
      (setting) => [`transport.${setting}`, SIDES.map((side) => `transport.${side}.${setting}`)],
    ),
  ),
};

type Change = [field: string, value: unknown];

const FIELDS = FLAGS.map(([flag, field]) => [new Option(flag).attributeName(), field] as const);

export function addScenarioFlags(command: Command): Command {
  const presets = networks.map(({ id }) => id).join(", ");
  command.optionsGroup("Scenario (these override the file):");
  command.option("--network <preset>", presets, networkPreset);
  for (const [flag, , help, read] of FLAGS) command.option(flag, help, read);
  return command
    .option("--hello <file>", "a real ClientHello: bytes, hex, a capture or s_client -msg's output")
    .option("--set <field=value>", "any other field, such as transport.nodelay=false", assignment)
    .optionsGroup("Options:");
}

/** Each field that the command line sets, with its value. */
export function flaggedFields(flags: ScenarioFlags): Change[] {
  const given = FIELDS.filter(([name]) => flags[name] !== undefined).map(
    // A real hello leaves only the server's stack to choose.
    ([name, field]): Change => [
      field === "stack" && flags.hello ? "stack.server" : field,
      flags[name],
    ],
  );
  return [...given, ...((flags.set ?? []) as Change[])];
}

export function withFlags(scenario: Scenario, flags: ScenarioFlags): Scenario {
  const given = flaggedFields(flags);
  const fields = given.map(([field]) => field);
  const twice = fields.find((field, index) =>
    fields.slice(index + 1).some((later) => `${field}.`.startsWith(`${later}.`)),
  );
  if (twice) throw new InputError(twice, "is given twice on the command line");

  const changes: Change[] = flags.network ? [["network", flags.network]] : [];
  for (const field of fields) {
    const others = Object.hasOwn(REPLACED, field) ? REPLACED[field] : undefined;
    changes.push(...(others ?? []).map((other): Change => [other, undefined]));
  }
  if (flags.network) noteLost(scenario.network, flags.network);
  return [...changes, ...given].reduce(
    (changed, [field, value]) =>
      value === undefined && getField(changed, field) === undefined
        ? changed
        : setField(byEnd(changed, field), field, value),
    scenario,
  );
}

/** A preset is a whole network, so it also takes away what it has no value for. */
function noteLost(network: unknown, preset: object): void {
  const lost = Object.keys(isObject(network) ? network : {}).filter((key) => !(key in preset));
  if (lost.length > 0)
    printNotice(`--network replaces the file's network, and its ${listed(lost)}.`);
}

/** Before one end gets a device or a stack of its own, the other keeps what both had. */
function byEnd(scenario: Scenario, field: string): Scenario {
  const { cpu, stack } = scenario;
  if (/^stack\.(client|server)/.test(field) && typeof stack === "string") {
    const { client, server } = stackProfiles(stack);
    return { ...scenario, stack: { client: client.name, server: server.name } };
  }
  const isShared = cpu !== undefined && !(isObject(cpu) && ("client" in cpu || "server" in cpu));
  if (/^cpu\.(client|server)/.test(field) && isShared) {
    return setField(scenario, "cpu", { client: cpu, server: cpu });
  }
  return scenario;
}

function networkPreset(id: string): unknown {
  const preset = networks.find((network) => network.id === id.toLowerCase());
  if (preset) return preset.network;
  throw new InvalidArgumentError(`The presets are ${networks.map((one) => one.id).join(", ")}.`);
}

/** The value is JSON where it looks like JSON, and otherwise the text itself. */
function assignment(text: string, earlier: Change[] = []): Change[] {
  const [, field, value] = text.match(/^([^=]+)=(.*)$/s) ?? [];
  if (field === undefined || value === undefined) {
    throw new InvalidArgumentError("Expected field=value, such as network.jitterMs=5.");
  }
  const isJson = /^([[{"]|(true|false|null|-?\d+(\.\d+)?(e[+-]?\d+)?)$)/.test(value);
  return [...earlier, [field, isJson ? inFile(`--set ${field}`, () => parseJson(value)) : value]];
}
