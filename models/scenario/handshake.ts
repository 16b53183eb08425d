import * as v from "valibot";
import { algorithmSchema } from "./algorithm.ts";
import { flightsSchema } from "./custom.ts";
import { choice, described, flag, group, integer, list, text } from "./fields.ts";
import { DEFAULT_PROTOCOL, PROTOCOLS } from "./protocols.ts";
import { DEFAULT_STACK, stackSchema } from "./stack.ts";

export type { Protocol } from "./protocols.ts";

export const HYBRID = "X25519+ML-KEM-768";

/** In the order of their codes, which start at 1. */
export const FRAGMENT_SIZES = [512, 1024, 2048, 4096] as const;

const recordLimit = v.optional(integer(64, 16_385));

/** They cross to the core as they are, as its `TlsOptions`. */
export const optionEntries = {
  hybridShares: v.optional(
    described(
      "Whether a hybrid's parts travel in one key share or in one each.",
      choice(["concatenated", "separate"]),
    ),
    "concatenated",
  ),
  cipherSuite: v.optional(
    described(
      "By default, the one that the two stacks negotiate.",
      choice(["TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256"]),
    ),
  ),
  serverName: v.optional(
    described("The name in the ClientHello's SNI; empty for none.", text(253)),
    "example.com",
  ),
  resumption: v.optional(
    described(
      "Resume an earlier session, with a fresh key exchange (psk-dhe) or without (psk).",
      choice(["none", "psk-dhe", "psk"]),
    ),
    "none",
  ),
  earlyData: v.optional(described("On resumption, send the request as 0-RTT data.", flag()), false),
  tickets: v.optional(
    described(
      "Session tickets that the server issues; by default, as its stack does.",
      integer(0, 16),
    ),
  ),
  ticketBytes: v.optional(
    described("The size of a ticket, in place of the server stack's own.", integer(1, 65_000)),
  ),
  staleKey: v.optional(
    described("Under kemtls-semi-static, the client holds a key of an earlier period.", flag()),
    false,
  ),
};

/** The fields that decide which messages are sent, but for the two identities. */
export const handshakeEntries = {
  protocol: v.optional(choice(PROTOCOLS), DEFAULT_PROTOCOL),
  stack: v.optional(stackSchema, DEFAULT_STACK),
  flights: v.optional(flightsSchema),
  keyExchange: v.optional(
    described("The group that the server picks. + joins the parts of a hybrid.", algorithmSchema),
    HYBRID,
  ),
  keyShares: v.optional(
    described(
      "The shares in the first ClientHello. Without keyExchange among them there is a retry.",
      list(algorithmSchema, 0, 16),
    ),
  ),
  ...optionEntries,
  // These two reach the core as changes to the stacks.
  maxFragmentBytes: v.optional(
    described(
      "The client asks for records of at most this size, by max_fragment_length (RFC 6066).",
      v.picklist(FRAGMENT_SIZES, "must be 512, 1024, 2048 or 4096"),
    ),
  ),
  recordSizeLimit: v.optional(
    described(
      "The largest protected record that each end takes, by record_size_limit (RFC 8449).",
      group({ client: recordLimit, server: recordLimit }),
    ),
  ),
};
