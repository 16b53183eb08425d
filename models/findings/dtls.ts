// Where a DTLS handshake outgrows a datagram, a peer's buffer or its own timer.
import { max, sum } from "d3-array";
import { dtls } from "#tables";
import type { Finding } from "../result/result.ts";
import { datagramBytesOf, USUAL_DATAGRAM, udpRoom } from "../scenario/dtls.ts";
import { transportOf } from "../scenario/protocols.ts";
import type { FullScenario } from "../scenario/scenario.ts";
import { formatBytes, formatMs, formatNumber } from "../wording/format.ts";
import type { Outcome } from "./outcome.ts";

const { clearHeader, protection, messageHeader, listLength, recordNumber, mostListed, readMargin } =
  dtls;
const ackBytes = (records: number): number => protection + listLength + recordNumber * records;
/** RFC 9147 §5.1: what a server should send at most, for each byte from an address that is not proved. */
const AMPLIFICATION = 3;
/** §5.8.3: the records that an end should send at most at once. */
const BURST = 10;

const ALLOW_SPLIT = "wolfSSL_dtls13_allow_ch_frag(ssl, 1)";

export function dtlsFindings(scenario: FullScenario, outcome: Outcome): Finding[] {
  if (!transportOf(scenario).datagrams) return [];
  const checks = [hello, withheldShares, largeDatagrams, largeAck, timer, amplification, burst];
  return checks.flatMap((check) => check(scenario, outcome));
}

function hellosOf({ client }: Outcome) {
  return client.messages.filter(({ name }) => name === "ClientHello");
}

function hello(scenario: FullScenario, outcome: Outcome): Finding {
  const { splitHello, withholdShares } = scenario.transport.dtls;
  const datagram = datagramBytesOf(scenario);
  const margins = hellosOf(outcome).map(({ bytes }) => datagram - clearHeader - bytes);
  const place = margins.findIndex((margin) => margin < 0);
  const marginBytes = margins[place] ?? Math.min(...margins);
  if (place < 0) {
    const text = `The ClientHello fits one datagram with ${formatBytes(marginBytes)} to spare.`;
    return { id: "hello-fits", severity: "note", text, marginBytes };
  }
  const isFirst = place === 0;
  const size = `The ${isFirst ? "first" : "second"} ClientHello is ${formatBytes(-marginBytes)} too long for one datagram`;
  const needed = datagram - marginBytes;
  const smaller =
    needed <= udpRoom(scenario.network)
      ? `raise the datagram size to ${formatBytes(needed)}`
      : "make the hello smaller, as with ML-KEM-512";
  const atClient = withholdShares
    ? "Issue smaller tickets"
    : "Have the client leave its key shares out of the first hello";
  const remedy = `${isFirst ? atClient : `Call ${ALLOW_SPLIT} at the server`}, or ${smaller}.`;
  if (splitHello === "never" || (isFirst && splitHello === "second")) {
    return {
      id: "dtls-hello-dropped",
      title: "a split hello that the server drops",
      severity: "error",
      text: `${size}. A stateless server cannot put it together, so it never answers.`,
      marginBytes,
      remedy,
    };
  }
  const risk = isFirst
    ? "a stateless server cannot put it together"
    : "a stateless server such as wolfSSL drops it unless told otherwise";
  const text = `${size}, and ${risk}.`;
  return { id: "hello-split", severity: "warning", text, marginBytes, remedy };
}

function withheldShares({ transport, keyShares }: FullScenario, outcome: Outcome): Finding | [] {
  const [first, second] = hellosOf(outcome);
  if (first?.kinds.key !== 0 || !second?.kinds.key || keyShares?.length === 0) return [];
  const cost = transport.dtls.cookie
    ? "The server asks for one along with its cookie, which costs no further round trip"
    : "The server has to ask for one";
  const text = `The client leaves its key shares out of the first hello, to keep that in one datagram. ${cost}.`;
  return { id: "dtls-shares", severity: "note", text };
}

function largeDatagrams(scenario: FullScenario, { client, server }: Outcome): Finding[] {
  const messages = [...client.messages, ...server.messages].map(({ bytes }) => bytes);
  const written = max([...messages, client.data.bytes, server.data.bytes]) ?? 0;
  const largest = Math.min(datagramBytesOf(scenario), written + protection);
  const limits = [
    {
      id: "dtls-read-buffer",
      title: "datagrams too big for a peer's buffer",
      most: USUAL_DATAGRAM + readMargin,
      fate: "a wolfSSL peer's buffer, unless its own datagram size is raised too. It drops them, and the handshake hangs",
    },
    {
      id: "dtls-ip-fragments",
      title: "datagrams that IP must fragment",
      most: udpRoom(scenario.network),
      fate: "the MTU, so IP must fragment them. Where a firewall drops such fragments, the handshake hangs",
    },
  ];
  return limits
    .filter(({ most }) => largest > most)
    .map(({ most, fate, ...names }) => ({
      ...names,
      kind: "failure",
      severity: "warning",
      text: `Datagrams of ${formatBytes(largest)} outgrow ${fate}.`,
      marginBytes: most - largest,
      remedy: `Keep the datagram size to ${formatBytes(most)}.`,
    }));
}

/** The server's last ACK lists every record of the client's flight, and is never split. */
function largeAck(scenario: FullScenario, { client }: Outcome): Finding | [] {
  const datagram = datagramBytesOf(scenario);
  const records = sum(client.messages, ({ name, bytes }) =>
    name === "ClientHello"
      ? 0
      : Math.ceil((bytes - messageHeader) / (datagram - protection - messageHeader)),
  );
  const bytes = ackBytes(Math.min(records, mostListed));
  const marginBytes = datagram + readMargin - bytes;
  if (marginBytes >= 0) return [];
  return {
    id: "dtls-ack-buffer",
    kind: "loss",
    title: "an ACK too big for the client's buffer",
    severity: "warning",
    text: `The server's ACK of ${records} records is ${formatBytes(-marginBytes)} too big for the client's buffer, so the client sends its whole flight again.`,
    marginBytes,
    remedy: "Raise the datagram size, or give the client a smaller chain.",
  };
}

function timer(scenario: FullScenario, outcome: Outcome): Finding | [] {
  const { packets, failed } = outcome.trace;
  // What is repeated sooner, such as a ticket that an ACK has crossed, is not the timer's doing.
  const earliestMs = scenario.transport.dtls.timeoutMs;
  const again = packets.filter(
    ({ retransmission, sentMs }) => retransmission && sentMs >= earliestMs,
  );
  const bytes = sum(again, (packet) => packet.bytes);
  const isLossless = !failed && !packets.some(({ lost }) => lost);
  if (bytes === 0 || !isLossless || !Array.isArray(largeAck(scenario, outcome))) return [];
  return {
    id: "dtls-timer",
    kind: "loss",
    title: "a timer too short for the link",
    severity: "warning",
    text: `Nothing is lost, yet ${formatBytes(bytes)} are sent again: the timer of ${formatMs(scenario.transport.dtls.timeoutMs)} runs out before an answer can come.`,
    remedy: "Raise the first timeout at both ends, with wolfSSL_dtls_set_timeout_init.",
  };
}

function amplification({ transport }: FullScenario, { flights }: Outcome): Finding | [] {
  const answer = flights.findIndex(({ messages }) => messages.includes("ServerHello"));
  const factor = (flights[answer]?.bytes ?? 0) / (flights[answer - 1]?.bytes ?? 1);
  if (transport.dtls.cookie || factor <= AMPLIFICATION) return [];
  return {
    id: "dtls-amplification",
    title: "an amplifier for forged hellos",
    severity: "warning",
    text: `Without a cookie the server answers a hello with ${formatNumber(Math.round(factor))} times its bytes, whoever's address it bears. RFC 9147 advises at most ${AMPLIFICATION}.`,
    remedy: "Keep the cookie exchange, unless something else proves the client's address.",
  };
}

function burst(scenario: FullScenario, { server }: Outcome): Finding | [] {
  const datagrams = Math.ceil(server.data.bytes / (datagramBytesOf(scenario) - protection));
  if (datagrams <= BURST) return [];
  return {
    id: "dtls-response",
    kind: "caveat",
    title: "a response without congestion control",
    severity: "note",
    text: `DTLS has no congestion control, so the response's ${formatNumber(datagrams)} datagrams leave at once here. A real application would take longer.`,
  };
}
