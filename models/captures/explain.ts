// One captured connection: what happened, why, and the scenario that replays it.

import { range, sum } from "d3-array";
import type { CapturedFlight, Connection } from "#types/capture";
import type { Engine } from "../engine/engine.ts";
import { InputError } from "../input/errors.ts";
import { type Cause, peerOf, type Side, type Trace } from "../result/network.ts";
import type { End, Result } from "../result/result.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { cleanScenario } from "../stored/url-fragment.ts";
import { formatMs } from "../wording/format.ts";
import { CAUSE_LABELS } from "../wording/labels.ts";
import type { Capture } from "./capture.ts";
import { pathOf, timeIn } from "./causes.ts";
import type { Figure, Note } from "./figures.ts";
import {
  type Evidence,
  withDevices,
  withExchange,
  withFlightSizes,
  withSockets,
  withStacks,
} from "./fit.ts";
import { clientStackOf, handshakeOf, httpOf } from "./handshake.ts";
import type { ListedConnection } from "./listed.ts";
import { isAlongside, neighboursOf, quietRttOf, withQueueing } from "./neighbours.ts";
import { networkOf, transportOf } from "./network.ts";
import { type Timeline, timelineOf } from "./timeline.ts";

export interface Explanation extends ListedConnection {
  /** Ready for `simulate`. */
  scenario: Scenario;
  /** The scenario's figures, and how the capture backs each. */
  figures: Figure[];
  /** The packets and the critical path, as a result has them. */
  trace: Trace;
  flights: CapturedFlight[];
  /** Where the first request and its response lie among each end's bytes. Empty if none was found. */
  data: Record<Side, End["data"]>;
  /** An alert that ended the handshake. Its description is null where it was encrypted. */
  alert: { from: Side; description: number | null } | null;
  /** Sentences on what the capture or the model leaves out. */
  notices: string[];
  /** The scenario, simulated. Null where the model has no such handshake, and a notice says why. */
  replay: Result | null;
}

/** All of them, in the order in which they began. `report` is told how far it is. */
export function listConnections(
  capture: Capture,
  report?: (progress: { done: number; total: number }) => void,
): ListedConnection[] {
  const rows = range(capture.count).map((index) => {
    if (index % 1000 === 0) report?.({ done: index, total: capture.count });
    return listConnection(capture, index);
  });
  const rtts = rows.map((row) =>
    quietRttOf(
      row,
      neighboursOf(row.index, capture.count).map((index) => rows[index] as ListedConnection),
    ),
  );
  for (const row of rows) row.rttMs = rtts[row.index] ?? null;
  return rows;
}

function listConnection(capture: Capture, index: number): ListedConnection {
  const connection = capture.connection(index);
  return listed(index, connection, timelineOf(connection));
}

/** Those that did not finish come last: they have no time to rank by. */
export function slowestFirst(one: ListedConnection, other: ListedConnection): number {
  return (other.times.handshakeDoneMs ?? -1) - (one.times.handshakeDoneMs ?? -1);
}

export function explainConnection(engine: Engine, capture: Capture, index: number): Explanation {
  const connection = capture.connection(index);
  const timeline = timelineOf(connection);

  const figures: Figure[] = [];
  const note: Note = (label, value, basis, from) => figures.push({ label, value, basis, from });
  const own = listed(index, connection, timeline);
  const others = neighboursOf(index, capture.count)
    .map((other) => capture.connection(other))
    .filter((other) => isAlongside(own, { ...other, startMs: other.startMicros / 1000 }))
    .map((other) => [other, timelineOf(other)] as const);
  const row = {
    ...own,
    rttMs: quietRttOf(
      own,
      others.map((other) => listed(index, ...other)),
    ),
  };
  const { path, queued } = withQueueing(
    pathOf(connection, timeline),
    timeline,
    others.map(([, other]) => other),
  );
  const handshake: [number, number] = [0, own.times.handshakeDoneMs ?? 0];
  const inflation = own.rttMs && row.rttMs ? 1 - row.rttMs / own.rttMs : 0;
  const trafficMs =
    timeIn(queued, handshake, () => true) +
    inflation * timeIn(path, handshake, ({ cause }) => cause === "propagation");
  const evidence: Evidence = { engine, connection, timeline, path, trafficMs, note };
  const notices = noticesOf(connection, timeline);

  let scenario: Scenario = {
    name: `${row.serverName ?? row.server}, as captured`.slice(0, 200),
    network: networkOf(connection, timeline, row.rttMs, note),
    transport: transportOf(connection, note),
  };
  let replay: Result | null = null;
  try {
    const http = httpOf(connection, note);
    let whole: Scenario = {
      ...scenario,
      ...handshakeOf(engine, capture, connection, note),
      ...(http && { exchange: { http } }),
    };
    whole = withStacks(whole, clientStackOf(engine, whole, connection, note), evidence);
    for (const step of [withFlightSizes, withExchange, withDevices, withSockets])
      whole = step(whole, evidence);
    replay = engine.simulate(whole, { sample: false });
    scenario = whole;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notices.push(
      `This handshake cannot be replayed (${error.message}), so the scenario has only its network.`,
    );
  }
  const { flights, alert } = connection.handshake;
  return {
    ...row,
    scenario: cleanScenario(scenario),
    figures,
    trace: traceOf(timeline, path),
    flights,
    data: dataOf(connection),
    alert: alert && { from: alert[0], description: alert[1] },
    notices,
    replay,
  };
}

function listed(
  index: number,
  connection: Connection,
  { link, times }: Timeline,
): ListedConnection {
  const { startMicros, client, server, handshake, carrier } = connection;
  return {
    index,
    startMs: startMicros / 1000,
    client,
    server,
    serverName: handshake.hello?.serverName || null,
    transport: "quic" in carrier ? "quic" : "tcp",
    rttMs: link.rttMs ?? null,
    times,
  };
}

function dataOf({ exchange }: Connection): Explanation["data"] {
  const between = (start = 0, end = 0) => ({ offset: start, bytes: end - start });
  return {
    client: between(exchange?.requestStart, exchange?.requestEnd),
    server: between(exchange?.responseStart, exchange?.responseEnd),
  };
}

function traceOf({ packets, times }: Timeline, path: Trace["path"]): Trace {
  const whole: [number, number] = [0, Number.POSITIVE_INFINITY];
  const causes = Object.keys(CAUSE_LABELS).map((cause) => [
    cause,
    timeIn(path, whole, (wait) => wait.cause === cause),
  ]);
  const sentBy = (side: Side) => {
    const own = packets.filter(({ from }) => from === side);
    return { packets: own.length, bytes: sum(own, ({ bytes }) => bytes) };
  };
  return {
    times,
    path,
    causes: Object.fromEntries(causes) as Record<Cause, number>,
    sent: { client: sentBy("client"), server: sentBy("server") },
    failed: false,
    packets: packets.map(({ startMs, departedMs, answer, isSpare, sighting, ...packet }) => packet),
  };
}

function noticesOf({ handshake, carrier }: Connection, { startsLate, link }: Timeline): string[] {
  const hasPrelude = "tcp" in carrier && carrier.tcp.hasPrelude;
  const isSealed = handshake.flights.some(({ messages }) =>
    messages.some(({ seen, name }) => !seen && name !== "Finished"),
  );
  return [
    startsLate &&
      `${hasPrelude ? "Another protocol was spoken before TLS" : "The SYN was not captured"}, so the clock starts one round trip before the ClientHello.`,
    link.near === "server" &&
      "The capture was taken at the server's end, so the client's times are worked out from it.",
    link.jitterMs > 0 &&
      `The round trip varies by ${formatMs(link.jitterMs)} or more. That makes the rates rough, and can look like work of the ${peerOf(link.near)}'s.`,
    isSealed && "No key opened this handshake, so its certificates are known only by their size.",
  ].filter((notice) => typeof notice === "string");
}
