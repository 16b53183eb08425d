import * as v from "valibot";
import type { Congestion } from "#types/simulator";
import { choice, described, either, flag, group, integer, list, number } from "./fields.ts";
import { DEFAULT_TRANSPORT, TRANSPORTS } from "./protocols.ts";
import { type OwnSettings, ownSettingsEntries } from "./transport-fields.ts";

export const CONGESTION_LABELS: Record<Congestion, string> = {
  cubic: "CUBIC",
  reno: "Reno",
  bbr: "BBR",
};
export const CONGESTIONS = Object.keys(CONGESTION_LABELS) as Congestion[];

const rate = number(0.0001, 1e6);
const percent = number(0, 100);
const DROP = "must be syn, synack, up:N or down:N, with N from 1";

export const networkSchema = group({
  rttMs: v.optional(described("Round-trip propagation delay.", number(0, 60_000)), 50),
  downMbps: v.optional(described("Server to client, in IP bytes.", rate), 100),
  upMbps: v.optional(described("Client to server, in IP bytes.", rate), 100),
  mtu: v.optional(described("The size of an IP packet.", integer(128, 65_536)), 1500),
  frameBytes: v.optional(
    described("The most of an IP packet that one frame of the link carries.", integer(16, 65_536)),
  ),
  frameOverheadBytes: v.optional(
    described("What the link adds to each frame, at its rate.", integer(0, 1000)),
  ),
  pathMtu: v.optional(
    described(
      "The MTU of a narrower link on the way, which the ends do not know.",
      integer(576, 65_536),
    ),
  ),
  pathMtuAtPercent: v.optional(
    described("Where that link lies: 0 is at the client, and 100 at the server.", percent),
    50,
  ),
  blackHole: v.optional(
    described(
      "The directions in which a packet over pathMtu is dropped with no ICMP message to its sender.",
      choice(["none", "up", "down", "both"]),
    ),
    "none",
  ),
  ip: v.optional(choice(["ipv4", "ipv6"]), "ipv4"),
  jitterMs: v.optional(
    described("The most that a packet is delayed further.", number(0, 10_000)),
    0,
  ),
  queuePackets: v.optional(described("Bounds each direction's queue.", integer(1, 1e6))),
  lossPercent: v.optional(described("Loss of each packet, in each direction.", percent), 0),
  upLossPercent: v.optional(described("Replaces lossPercent from client to server.", percent)),
  downLossPercent: v.optional(described("Replaces lossPercent from server to client.", percent)),
  burstPackets: v.optional(
    described(
      "Mean length of a run of losses. Without it losses are independent.",
      number(1, 1000),
    ),
  ),
  drop: v.optional(
    described(
      "Packets lost on purpose: syn, synack, up:N, down:N.",
      list(v.pipe(v.string(DROP), v.regex(/^(syn|synack|(up|down):[1-9]\d{0,8})$/, DROP)), 0, 1000),
    ),
    () => [],
  ),
});

const socketEntries = {
  initcwnd: v.optional(described("The initial window, in packets.", integer(1, 10_000))),
  congestion: v.optional(choice(CONGESTIONS)),
  fq: v.optional(described("Linux's fq queue, which paces CUBIC and Reno too.", flag())),
  nodelay: v.optional(described("TCP_NODELAY: Nagle's algorithm is off.", flag())),
  writes: v.optional(
    described(
      "One socket write a flight or a record, OpenSSL's 4,096-byte buffer, or a buffer of this many bytes.",
      either(
        (input) => typeof input === "number",
        integer(64, 1e7),
        choice(["flight", "record", "openssl"]),
      ),
    ),
  ),
  receiveBufferBytes: v.optional(
    described(
      "A fixed receive buffer, as SO_RCVBUF sets one. Without it, Linux tunes the buffer.",
      integer(1152, 65_535),
    ),
  ),
  recordBytes: v.optional(
    described("The most of a request or a response in one TLS record.", integer(256, 16_384)),
  ),
};

const socketSchema = group(socketEntries);

/** What is left out comes from each end's stack: see `endSettings`. */
export const transportSchema = group({
  kind: v.optional(choice(TRANSPORTS), DEFAULT_TRANSPORT),
  ...socketEntries,
  client: v.optional(described("For the client alone, over the settings above.", socketSchema)),
  server: v.optional(described("For the server alone, over the settings above.", socketSchema)),
  ...ownSettingsEntries,
});

/** What can be set for each end. */
export type Socket = v.InferOutput<typeof socketSchema>;
export type Quic = OwnSettings<"quic">;
export type Transport = v.InferOutput<typeof transportSchema>;
