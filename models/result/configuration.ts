// The line of configuration that makes each change of a remedy.
import type { Change } from "#types/simulator";
import { endSettings, quicSettings } from "../scenario/ends.ts";
import { transportOf } from "../scenario/protocols.ts";
import type { FullScenario } from "../scenario/scenario.ts";
import { stackProfiles } from "../stacks/profiles.ts";
import type { ConfigurationLine, Side } from "./network.ts";

type Line = [where: string, line: string];

interface Setting {
  value: Change["value"];
  side: Side;
  scenario: FullScenario;
  /** The largest flight of that end. */
  flightBytes: number;
}

const CHANGE_ROUTE = {
  ipv4: "ip route change $(ip route show default | head -n 1)",
  // A router's advertisement gives the route a lifetime, which ip prints with a unit and reads without.
  ipv6: "ip -6 route change $(ip -6 route show default | sed -E 's/([0-9])sec/\\1/;q')",
};

const GO_NO_DELAY: Line = ["Go", "conn.SetNoDelay(true)"];

/** By the stack's name. */
const NO_DELAY: Record<string, Line> = {
  nginx: ["nginx.conf", "tcp_nodelay on;"],
  node: ["Node", "socket.setNoDelay(true);"],
  java: ["Java", "socket.setTcpNoDelay(true);"],
  curl: ["curl", "--tcp-nodelay"],
  rustls: ["Rust", "stream.set_nodelay(true)?;"],
  go: GO_NO_DELAY,
  "giron-go": GO_NO_DELAY,
};

/** By the last part of the field's path. A setting without a line is no program's option. */
const LINES: Record<string, (setting: Setting) => Line | undefined> = {
  initcwnd({ value, side, scenario }) {
    // A route's window is the kernel's affair, and QUIC keeps its own.
    if (transportOf(scenario).cryptoFrames) {
      const bytes = Number(value) * quicSettings(scenario, side).datagramBytes;
      return ["the QUIC library, such as quinn", `cubic_config.initial_window(${bytes});`];
    }
    if (!transportOf(scenario).streamSocket) return undefined;
    return ["Linux", `${CHANGE_ROUTE[scenario.network.ip]} initcwnd ${value}`];
  },
  nodelay: ({ side, scenario }) =>
    NO_DELAY[stackProfiles(scenario.stack)[side].name] ?? [
      "C",
      "setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));",
    ],
  writes({ side, scenario, flightBytes }) {
    const { writes } = endSettings(scenario, side);
    if (writes !== "openssl" && typeof writes !== "number") return undefined;
    const bytes = 2 ** Math.ceil(Math.log2(flightBytes));
    // No call reaches OpenSSL's own buffer, so a larger one goes behind it.
    return [
      "C after SSL_set_fd, with BIO_flush(out) after each SSL_write",
      "BIO *out = BIO_push(BIO_new(BIO_f_buffer()), BIO_new_socket(fd, BIO_NOCLOSE)); " +
        `BIO_set_write_buffer_size(out, ${bytes}); SSL_set0_wbio(ssl, out);`,
    ];
  },
  receiveBufferBytes: ({ value, side }) => [
    `C, before ${side === "client" ? "connect" : "listen"}()`,
    `setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){${value}}, sizeof(int));`,
  ],
  initialBytes: ({ value }) => [
    "the QUIC library, such as quic-go",
    `quic.Config{InitialPacketSize: ${value}}`,
  ],
  validation: () => ["nginx.conf, at the price of a Retry on each first visit", "quic_retry on;"],
};

export function configurationOf(
  changes: Change[],
  scenario: FullScenario,
  flights: { side: Side; bytes: number }[],
): ConfigurationLine[] {
  return changes.flatMap(({ field, value, side }) => {
    if (side === null) return [];
    const flightBytes = Math.max(...flights.map((one) => (one.side === side ? one.bytes : 0)));
    const name = field.slice(field.lastIndexOf(".") + 1);
    const [where, line] = LINES[name]?.({ value, side, scenario, flightBytes }) ?? [];
    return where && line ? { side, where, line } : [];
  });
}
