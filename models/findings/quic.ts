import { peerOf } from "../result/network.ts";
import type { Finding } from "../result/result.ts";
import { quicSettings } from "../scenario/ends.ts";
import { transportOf } from "../scenario/protocols.ts";
import type { FullScenario } from "../scenario/scenario.ts";
import { OUTSIDE_HANDSHAKE_PACKETS } from "../stacks/limits.ts";
import { formatBytes } from "../wording/format.ts";
import type { Outcome } from "./outcome.ts";

/** `TransportConfig::crypto_buffer_size` in quinn-proto 0.11.19. */
const QUINN_BUFFER_BYTES = 16_384;

/** A flight so long that one lost packet can overflow the buffer of RFC 9000 §7.5. */
export function quicFindings(scenario: FullScenario, outcome: Outcome): Finding[] {
  if (!transportOf(scenario).cryptoFrames) return [];
  return (["server", "client"] as const).flatMap((side) => {
    const { profile, cryptoBufferBytes } = quicSettings(scenario, peerOf(side));
    const limit = cryptoBufferBytes ?? QUINN_BUFFER_BYTES;
    const holder = cryptoBufferBytes ? "its peer" : "quinn";
    const bytes = outcome[side].messages
      .filter(({ name }) => !OUTSIDE_HANDSHAKE_PACKETS.test(name))
      .reduce((sum, message) => sum + message.bytes, 0);
    if (bytes <= limit) return [];
    return {
      id: `quic-buffer-${side}`,
      kind: "failure",
      title: "a lost packet can end the connection",
      severity: profile === "quinn" || cryptoBufferBytes ? "warning" : "note",
      text: `One lost packet can end the connection: the ${side}'s flight is ${formatBytes(bytes - limit)} over the ${formatBytes(limit)} that ${holder} holds behind a gap.`,
      marginBytes: limit - bytes,
      remedy: `Raise the receiver's CRYPTO buffer (crypto_buffer_size in quinn) to ${formatBytes(bytes)}.`,
    };
  });
}
