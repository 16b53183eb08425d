import type * as core from "#types/simulator";
import type { EapCounting } from "#types/simulator";
import caddy from "../../data/stacks/caddy.json";
import chromium from "../../data/stacks/chromium.json";
import curl from "../../data/stacks/curl.json";
import envoy from "../../data/stacks/envoy.json";
import firefox from "../../data/stacks/firefox.json";
import freeradius from "../../data/stacks/freeradius.json";
import gironGo from "../../data/stacks/giron-go.json";
import go from "../../data/stacks/go.json";
import haproxy from "../../data/stacks/haproxy.json";
import hostap from "../../data/stacks/hostap.json";
import java from "../../data/stacks/java.json";
import mbedtls from "../../data/stacks/mbedtls.json";
import nginx from "../../data/stacks/nginx.json";
import node from "../../data/stacks/node.json";
import openssl from "../../data/stacks/openssl.json";
import openssl30 from "../../data/stacks/openssl-3.0.json";
import opensslDefault from "../../data/stacks/openssl-default.json";
import quicGo from "../../data/stacks/quic-go.json";
import rustls from "../../data/stacks/rustls.json";
import s2n from "../../data/stacks/s2n.json";
import safari from "../../data/stacks/safari.json";
import schannel from "../../data/stacks/schannel.json";
import tomcat from "../../data/stacks/tomcat.json";
import wolfssl from "../../data/stacks/wolfssl.json";
import { InputError } from "../input/errors.ts";
import { nearest } from "../input/suggest.ts";
import type { Side } from "../result/network.ts";
import type { HttpVersion } from "../scenario/exchange.ts";
import type { Quic, Socket } from "../scenario/network.ts";
import { type ClientStack, DEFAULT_STACK, type StackChoice } from "../scenario/stack.ts";
import type { Limit } from "./limits.ts";
import type { NeedKind, Speaks } from "./speaks.ts";

type BySide<Value> = Partial<Record<Side, Value>>;
type ByVersion<Value> = Partial<Record<HttpVersion, Value>>;

export interface EapProgram {
  fragmentBytes: number;
  counting: EapCounting;
  /** A server's State attribute, and its whole Access-Accept. */
  stateBytes: number;
  acceptBytes: number;
  /** Of Access-Requests. */
  mostRounds?: number;
  /** Of one flight. */
  mostReceivedBytes?: number;
  mostSentBytes?: number;
  /** After this a server forgets the conversation. */
  sessionMs?: number;
  /** It accepts a resumed session without RFC 9190's protected indication of success. */
  resumesWithoutIndication?: boolean;
}

/** One file of data/stacks. A program that is only a client or only a server has that half alone. */
export interface StackProfile {
  name: string;
  /** With its version. */
  label: string;
  /** Without its version, as `advise --peers` takes it. */
  program: string;
  aliases?: string[];
  /** How it was measured, and with which version. */
  source: string;
  /** It was read in its source or docs, and not run. */
  quoted?: boolean;
  /** The stack whose messages stand in for each end that it has. */
  like?: BySide<string>;
  /** The stack that it runs on. It has that one's limits too and, unless it has its own, its `speaks`. */
  library?: string;
  speaks?: Speaks;
  limits?: Limit[];
  /** It stands for any implementation, so what it lacks is only a note. */
  general?: boolean;
  /** A set-up of a lab or a paper, which nobody deploys. */
  unlisted?: boolean;
  client?: core.ClientStack;
  server?: core.ServerStack;
  /** The shares that the client sends out of the box. */
  keyShares?: string[];
  /** Its messages when it is held to TLS 1.2. A browser cannot be. */
  tls12?: { client?: core.ClientStack; server?: core.ServerStack & { ticketBytes: number } };
  /** Its messages under DTLS 1.3, and what its hello becomes when it resumes a session. */
  dtls?: {
    client: core.ClientStack;
    resuming: { sessionIdBytes: number; namesOneGroup: boolean };
    server: core.ServerStack;
  };
  /** What it sets of `transport`, over TCP and over QUIC. */
  tcp?: BySide<StackSettings>;
  quic?: BySide<StackSettings>;
  /** Only a program that speaks EAP-TLS has this. */
  eap?: BySide<Partial<EapProgram>>;
  /** How it cuts a request or a response into records, and writes and reads them. */
  records?: BySide<core.RecordPolicy>;
  http?: { client?: ByVersion<HttpClientProfile>; server?: ByVersion<core.HttpServer> };
}

export interface HttpClientProfile extends core.HttpClient {
  /** The write that holds a GET, with the preface if that leaves with it. */
  requestBytes: number;
  /** What it offers when it is told to use this version, where that differs from its hello. */
  alpn?: string[];
}

// JSON's text is wider than the core's words. tests/engine/boundary.test.js has the core read each file.
const FILES = [
  ...[chromium, firefox, safari, curl],
  ...[nginx, haproxy, caddy, envoy, tomcat],
  ...[node, go, java, rustls, opensslDefault, openssl30, schannel, s2n, wolfssl, mbedtls, quicGo],
  ...[hostap, freeradius],
  ...[openssl, gironGo],
] as StackProfile[];

export const STACKS: StackProfile[] = FILES.map(completed);

/** Each limit once, with the stack whose file states it. */
export const OWN_LIMITS = STACKS.map((stack, index) => ({ stack, limits: FILES[index]?.limits }));

const BY_NAME = new Map(STACKS.map((stack) => [stack.name, stack]));

/** The profile of each end. A name with only one half leaves the other to the default stack. */
export function stackProfiles(choice: StackChoice): Record<Side, StackProfile> {
  if (typeof choice === "string") {
    const profile = stackNamed(choice);
    const usual = stackNamed(profile.eap ? hostap.name : DEFAULT_STACK);
    return { client: profile.client ? profile : usual, server: profile.server ? profile : usual };
  }
  const { client, server } = choice;
  return {
    client: typeof client === "string" ? stackNamed(client, "client") : imported(client),
    server: stackNamed(server, "server"),
  };
}

/** With a side, it has to be a stack that can take that end. */
export function stackNamed(name: string, side?: Side): StackProfile {
  const suits = (profile: StackProfile) => !side || profile[side];
  const profile = BY_NAME.get(name) ?? BY_NAME.get(name.toLowerCase());
  if (profile && suits(profile)) return profile;
  const names = STACKS.filter(suits).map((one) => one.name);
  const reason = `must be one of ${names.join(", ")}. Did you mean "${nearest(name, names)}"?`;
  throw new InputError(side ? `stack.${side}` : "stack", reason);
}

/** All of one kind that it implements, on by default or not. */
export function implemented({ speaks }: StackProfile, kind: NeedKind): string[] {
  return [speaks, ...(speaks?.optIn ?? [])].flatMap((names) => names?.[kind] ?? []);
}

function completed(file: StackProfile): StackProfile {
  const other = (name?: string) => FILES.find((one) => one.name === name);
  const library = other(file.library);
  const [client, server] = [other(file.like?.client)?.client, other(file.like?.server)?.server];
  const optIn = library?.speaks?.optIn?.filter(({ byCall }) => file.general || !byCall);
  return {
    ...(client && { client }),
    ...(server && { server }),
    speaks: library?.speaks && { ...library.speaks, optIn },
    ...file,
    limits: [...(library?.limits ?? []), ...(file.limits ?? [])],
  };
}

function imported({ name = "Your ClientHello", ...client }: ClientStack): StackProfile {
  return { name: "imported", label: name, program: name, source: "", client };
}

/** What a stack's file may set for one of its ends, under the name of a transport. */
export type StackSettings = Socket & Quic;
