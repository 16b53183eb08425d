import type { Packet, Side } from "../../models/result/network.ts";
import type { End, Flight } from "../../models/result/result.ts";
import { formatBytes, formatMs } from "../../models/wording/format.ts";
import { action, type Child, el, tip } from "./markup.ts";
import { halo, label, textWidth, truncate } from "./text.ts";
import type { Theme } from "./theme.ts";
import type { TimeScale } from "./time-scale.ts";

export interface LadderFrame {
  /** Where the two ends' lines stand. */
  client: number;
  server: number;
  y: TimeScale;
  theme: Theme;
}

type NamedFlight = Omit<Flight, "kinds">;

export interface PacketOptions extends Record<Side, Pick<End, "data">> {
  flights: NamedFlight[];
  /** Gives each packet that can be lost on purpose its `dropName` as an action. */
  losable?: boolean;
  /** For bytes that are in no flight, request or response, where it is not known what they are. */
  otherName?: string;
}

const CONTROL_NAMES: Record<string, string> = {
  syn: "SYN",
  synack: "SYN-ACK",
  ack: "ACK",
  retry: "Retry",
  probe: "Probe",
  identity: "Identity",
  start: "EAP-TLS Start",
  success: "EAP-Success",
  recordAck: "ACK",
};
const PITCH = 17;
const BEAD = 9;
const LABEL_SIZE = 11;

/**
 * A line for each packet. Those of a burst nearly coincide, so each also has a bead, at its own place
 * along the line, that can be counted and clicked.
 */
export function packetMarks(packets: Packet[], options: PacketOptions, frame: LadderFrame): Child {
  const isPlainAck = (packet: Packet) => packet.kind === "ack" && !packet.lost && !packet.dropName;
  const bursts = burstsOf(
    packets.filter((packet) => !isPlainAck(packet)),
    frame,
  );
  const span = frame.server - frame.client;
  const beads = bursts.flatMap((burst) => {
    const pitch = Math.min(PITCH, (span * 0.86) / burst.length);
    const along = (index: number) => 0.5 + (((burst.length - 1) / 2 - index) * pitch) / span;
    return burst.map((packet, index) => ({ packet, pitch, along: along(index) }));
  });
  const path = (lines: [Packet, number][]) =>
    lines
      .map(([packet, until]) => `M${pointOn(packet, 0, frame)}L${pointOn(packet, until, frame)}`)
      .join("");
  const acks = packets.filter(isPlainAck).map((packet): [Packet, number] => [packet, 1]);
  const others = beads.map(({ packet, along }): [Packet, number] => [
    packet,
    packet.lost ? along : 1,
  ]);
  const { theme } = frame;
  return [
    el("path", { d: path(acks), stroke: theme.axis, "stroke-width": 0.6 }),
    el("path", { d: path(others), stroke: theme.muted, "stroke-opacity": 0.6 }),
    burstLabels(bursts, options, frame),
    beads.map(({ packet, pitch, along }) => bead(packet, along, pitch, options, frame)),
  ];
}

function burstsOf(packets: Packet[], frame: LadderFrame): Packet[][] {
  const bursts: Packet[][] = [];
  const open: Partial<Record<Packet["from"], Packet[]>> = {};
  for (const packet of packets) {
    const burst = open[packet.from];
    const last = burst?.at(-1);
    const gap = last && pointOn(packet, 0.5, frame)[1] - pointOn(last, 0.5, frame)[1];
    if (burst && gap !== undefined && gap < BEAD + 3) burst.push(packet);
    else bursts.push([packet]);
    open[packet.from] = burst?.at(-1) === packet ? burst : bursts.at(-1);
  }
  return bursts;
}

function bead(
  packet: Packet,
  along: number,
  pitch: number,
  options: PacketOptions,
  frame: LadderFrame,
): Child {
  const { losable } = options;
  const { theme } = frame;
  const [x, y] = pointOn(packet, along, frame);
  const half = Math.max(1.5, Math.min(BEAD, pitch - 2) / 2);
  const colour = packet.retransmission ? theme.causes.retransmission : theme.accent;
  const shape = packet.lost
    ? el("path", {
        d: `M${x - 4.5} ${y - 4.5}l9 9m0-9l-9 9`,
        stroke: theme.danger,
        "stroke-width": 2.5,
        "stroke-linecap": "round",
      })
    : el("rect", {
        x: x - half,
        y: y - half,
        width: 2 * half,
        height: 2 * half,
        rx: packet.retransmission ? half : 2,
        fill: packet.payloadBytes > 0 ? colour : theme.surface,
        stroke: packet.payloadBytes > 0 ? theme.surface : colour,
        "stroke-width": packet.payloadBytes > 0 ? 1 : 1.5,
      });
  const clickable = losable ? packet.dropName : null;
  const description = tip(
    `${contentOf(packet, options)}${packet.retransmission ? ", sent again" : ""}`,
    `${formatBytes(packet.bytes)} from the ${packet.from} at ${formatMs(packet.sentMs)}`,
    packet.lost ? "Lost" : `Arrives at ${formatMs(packet.arrivedMs)}`,
    clickable && (packet.lost ? "Click to let it through" : "Click to lose it"),
  );
  const target = { x: x - pitch / 2, y: y - 12, width: pitch, height: 24, rx: 4 };
  return el(
    "g",
    { ...description, ...action(clickable) },
    el("rect", { ...target, class: "halo", fill: colour, opacity: 0 }),
    shape,
  );
}

/** What each burst carries, written along it where no other burst is in the way. */
function burstLabels(bursts: Packet[][], options: PacketOptions, frame: LadderFrame): Child {
  const middles = bursts.map((burst) => burst.map((packet) => pointOn(packet, 0.5, frame)[1]));
  return bursts.map((burst, index) => {
    const [first] = burst;
    if (!first) return null;
    const [x, y] = pointOn(first, 0.5, frame);
    const inTheWay = (other: number) => other <= y + 2 && y - other < 25;
    if (middles.some((others, at) => at !== index && others.some(inTheWay))) return null;
    const [startX, startY] = pointOn(first, 0, frame);
    const degrees = (Math.atan((y - startY) / (x - startX)) * 180) / Math.PI;
    const count = burst.length > 1 ? ` (${burst.length} packets)` : "";
    const content = burstName(burst, options);
    const room = frame.server - frame.client - 12 - textWidth(count, LABEL_SIZE);
    const fitting =
      textWidth(content, LABEL_SIZE) <= room ? content : content.replace(/( …|,) .*/, " …");
    return label(x, y - 13, truncate(fitting, room, LABEL_SIZE) + count, {
      "font-size": LABEL_SIZE,
      "text-anchor": "middle",
      transform: `rotate(${degrees.toFixed(1)} ${x} ${y})`,
      ...halo(frame.theme.surface),
      "stroke-width": 3,
    });
  });
}

function burstName(burst: Packet[], options: PacketOptions): string {
  const nameOf = (packet: Packet): string => {
    const flight = flightOf(packet, options.flights);
    if (packet.retransmission)
      return packet.payloadBytes > 0 ? "Sent again" : `${contentOf(packet, options)} again`;
    const begunEarlier = flight && burst.every(({ offset }) => offset > flight.offset);
    return begunEarlier ? "More of the flight" : contentOf(packet, options);
  };
  return [...new Set(burst.map(nameOf))].join(", ");
}

function contentOf(packet: Packet, options: PacketOptions): string {
  const isTransportsOwn = ["ack", "success", "recordAck"].includes(packet.kind);
  if (packet.payloadBytes === 0 || isTransportsOwn) return CONTROL_NAMES[packet.kind] ?? "Packet";
  const flight = flightOf(packet, options.flights);
  if (flight) return flightName(flight);
  const { offset, bytes } = options[packet.from].data;
  const isData = packet.offset < offset + bytes && packet.offset + packet.payloadBytes > offset;
  if (isData) return packet.from === "client" ? "Request" : "Response";
  // Only EAP-TLS has no response, and sends something in its place.
  const isInItsPlace = bytes === 0 && packet.from === "server";
  return options.otherName ?? (isInItsPlace ? "Success indication" : "HTTP frames");
}

function flightOf(
  { from, offset, payloadBytes }: Packet,
  flights: NamedFlight[],
): NamedFlight | undefined {
  const holds = (flight: NamedFlight) =>
    offset >= flight.offset && offset < flight.offset + flight.bytes;
  return flights.find((flight) => payloadBytes > 0 && flight.side === from && holds(flight));
}

export function flightName({ messages }: NamedFlight): string {
  return messages.length > 2 ? `${messages[0]} … ${messages.at(-1)}` : messages.join(", ");
}

function pointOn(packet: Packet, along: number, frame: LadderFrame): [number, number] {
  const { client, server, y } = frame;
  const [from, to] = packet.from === "client" ? [client, server] : [server, client];
  const [sent, arrived] = [y(packet.sentMs), y(packet.arrivedMs)];
  const tenths = (value: number) => Math.round(value * 10) / 10;
  return [tenths(from + (to - from) * along), tenths(sent + (arrived - sent) * along)];
}
