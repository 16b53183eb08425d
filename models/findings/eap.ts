// Where EAP-TLS is given up, and where its packets outgrow a link.
import { groups, max, min, sum } from "d3-array";
import { is } from "valibot";
import { peerOf, SIDES, type Side } from "../result/network.ts";
import type { Finding } from "../result/result.ts";
import { transportSchema } from "../scenario/network.ts";
import { transportOf } from "../scenario/protocols.ts";
import type { FullScenario } from "../scenario/scenario.ts";
import { eapProgram } from "../stacks/eap.ts";
import { stackProfiles } from "../stacks/profiles.ts";
import { formatBytes, formatMs, listed, plural } from "../wording/format.ts";
import type { Outcome } from "./outcome.ts";

/** RFC 9191: many access points drop a session after 40 to 50. */
const ACCESS_POINT_ROUNDS = 40;
/** Ethernet's payload, less the headers of EAPOL and of a first fragment. */
const LARGEST_IN_A_FRAME = 1500 - 4 - 10;
const FEWER = "Send fewer certificates, take smaller algorithms, or raise the fragment size.";

export function eapFindings(scenario: FullScenario, outcome: Outcome): Finding[] {
  if (!transportOf(scenario).lockStep) return [];
  // One program at both ends gives up only once.
  const refusals = SIDES.flatMap((side) => eapRefusals(scenario, outcome, side));
  const unique = refusals.filter(({ id }, at) => refusals.findIndex((one) => one.id === id) === at);
  return [
    unique,
    accessPoints(outcome),
    unique.length > 0 ? [] : finishes(outcome),
    ipFragments(scenario, outcome),
    frames(scenario, outcome),
  ].flat();
}

/** Why the program at one end gives the handshake up. */
export function eapRefusals(scenario: FullScenario, outcome: Outcome, side: Side): Finding[] {
  const { label, program, eap } = stackProfiles(scenario.stack)[side];
  const { mostRounds, mostReceivedBytes, mostSentBytes, sessionMs } = eapProgram(scenario, side);
  const refusal = (id: string, text: string, remedy = FEWER): Finding => ({
    id: `eap-${id}`,
    title: `given up by ${program}`,
    severity: "error",
    text: `${label} ${text}.`,
    remedy,
  });
  const found: Finding[] = [];
  for (const [sender, most] of [
    [peerOf(side), mostReceivedBytes],
    [side, mostSentBytes],
  ] as const) {
    const bytes = max(outcome.flights, (one) => (one.side === sender ? one.bytes : 0)) ?? 0;
    if (!most || bytes <= most) continue;
    const text = `gives up on the ${sender}'s flight: it is ${formatBytes(bytes - most)} over the limit of ${formatBytes(most)}`;
    const remedy = "Send fewer certificates, or take smaller algorithms.";
    found.push({ ...refusal(`size-${sender}`, text, remedy), marginBytes: most - bytes });
  }
  const [rounds, ms] = [outcome.roundTrips.total, outcome.times.lastByteMs ?? 0];
  if (mostRounds && rounds > mostRounds) {
    const text = `gives up after ${mostRounds} round trips, and this needs ${rounds}`;
    found.push(refusal(`rounds-${program.toLowerCase()}`, text));
  }
  if (sessionMs && ms - scenario.network.rttMs / 2 > sessionMs) {
    const text = `forgets a conversation after ${formatMs(sessionMs)}, and this takes ${formatMs(ms)}`;
    found.push(refusal("time", text));
  }
  if (side === "server" && eap && !scenario.client && scenario.resumption === "none") {
    const text = "refuses a client without a certificate";
    found.push(refusal("client", text, "Give the client a chain, as with --client-chain."));
  }
  return found;
}

function accessPoints({ roundTrips: { total } }: Outcome): Finding | [] {
  if (total <= ACCESS_POINT_ROUNDS) return [];
  return {
    id: "eap-access-points",
    kind: "failure",
    title: "too many round trips for many access points",
    severity: "warning",
    text: `It takes ${total} round trips, and many access points drop a session after 40 to 50 (RFC 9191).`,
    remedy: FEWER,
  };
}

function finishes({ roundTrips: { total } }: Outcome): Finding | [] {
  if (total > ACCESS_POINT_ROUNDS) return [];
  const spare = plural(ACCESS_POINT_ROUNDS - total, "round trip");
  const text = `It is within both programs' limits, with ${spare} to spare before access points may drop the session (RFC 9191).`;
  return { id: "eap-finishes", severity: "note", text };
}

function ipFragments(scenario: FullScenario, { trace }: Outcome): Finding | [] {
  const { ip, mtu, pathMtu = mtu } = scenario.network;
  // What each further piece adds: IP's header, and over IPv6 a fragment header, which the first has too.
  const [header, ofFirst] = ip === "ipv6" ? [48, 8] : [20, 0];
  const sizes = SIDES.flatMap((side) => {
    const own = trace.packets.filter(({ from }) => from === side);
    // The pieces of one RADIUS packet leave at one moment.
    const split = groups(own, ({ sentMs }) => sentMs).filter(([, pieces]) => pieces.length > 1);
    const fitting = min(split, ([, pieces]) => {
      const whole = sum(pieces, ({ bytes }) => bytes) - header * (pieces.length - 1) - ofFirst;
      return sum(pieces, ({ payloadBytes }) => payloadBytes) - (whole - Math.min(mtu, pathMtu));
    });
    return fitting === undefined ? [] : { side, fitting };
  });
  if (sizes.length === 0) return [];
  const names = sizes.map(({ side }) =>
    side === "client" ? "Access-Requests" : "Access-Challenges",
  );
  const settings = sizes.map(({ side, fitting }) => `${formatBytes(fitting)} at the ${side}`);
  return {
    id: "eap-ip-fragments",
    kind: "failure",
    title: "RADIUS packets that IP must fragment",
    severity: "warning",
    text: `${listed(names)} outgrow the MTU, so IP must fragment them. Where a firewall drops such fragments, authentication hangs.`,
    remedy: sizes.every(({ fitting }) => is(transportSchema, { eap: { fragmentBytes: fitting } }))
      ? `Lower fragment_size to ${listed(settings)}.`
      : "Raise the MTU, or have the access point add fewer attributes.",
  };
}

function frames(scenario: FullScenario, { flights }: Outcome): Finding | [] {
  const size = scenario.transport.eap.fragmentBytes ?? 0;
  const largest = max(flights, ({ bytes }) => bytes) ?? 0;
  if (Math.min(size, largest) <= LARGEST_IN_A_FRAME) return [];
  return {
    id: "eap-frames",
    kind: "failure",
    title: "fragments too big for the access link",
    severity: "warning",
    text: `Fragments of ${formatBytes(size)} do not fit a frame of 1,500 B, and the link to the access point cannot split them.`,
    remedy: `Keep fragment_size to ${formatBytes(LARGEST_IN_A_FRAME)}, unless that link has larger frames.`,
  };
}
