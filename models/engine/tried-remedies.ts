// Remedies for EAP and DTLS that change the handshake itself, which the core's search leaves as it is.
import { least } from "d3-array";
import type { Change } from "#types/simulator";
import { InputError, unlessRefused } from "../input/errors.ts";
import { type Cause, type Remedy, SIDES } from "../result/network.ts";
import type { Result, Summary } from "../result/result.ts";
import { withChanges } from "../scenario/paths.ts";
import { transportOf } from "../scenario/protocols.ts";
import type { FullScenario, Scenario } from "../scenario/scenario.ts";

type Candidate = Pick<Remedy, "cause" | "label" | "side" | "changes" | "configuration">;
type Trial = (candidate: Candidate, helps: (after: Summary) => boolean) => Remedy[];

/** The share of the time to the last byte that a remedy for DTLS has to save. */
const WORTHWHILE = 0.05;
const TIMEOUT_SECONDS = [2, 4, 8, 16, 32];

/** A result's remedies, with those that are found by simulating another scenario. */
export function withTriedRemedies(
  scenario: FullScenario,
  present: Result,
  summarise: (scenario: Scenario) => Summary,
): Remedy[] {
  const tryOut = trialOf(scenario, present, summarise);
  if (transportOf(scenario).lockStep) {
    const savesRoundTrips = (after: Summary) => after.roundTrips.total < present.roundTrips.total;
    return [
      ...sendingLess(scenario, "lockStep").flatMap((one) => tryOut(one, savesRoundTrips)),
      // Each flight is some bytes over a fragment, which its headroom says already.
      ...present.remedies.filter(({ changes }) => changes.length > 0),
    ];
  }
  if (!transportOf(scenario).datagrams) return present.remedies;
  const savesTime = ({ times }: Summary) =>
    (times.lastByteMs ?? 0) < (1 - WORTHWHILE) * (present.times.lastByteMs ?? 0);
  const timers = longerTimers(scenario, present).flatMap((one) => tryOut(one, savesTime));
  const others = [...sendingLess(scenario, "serialisation"), ...withoutCookie(scenario)];
  return [
    // Of those that save the same, the shortest recovers soonest from a real loss.
    least(timers, ({ savesMs }) => -Math.round(savesMs)) ?? [],
    present.remedies,
    others.flatMap((one) => tryOut(one, savesTime)),
  ].flat();
}

function trialOf(
  scenario: FullScenario,
  present: Summary,
  summarise: (scenario: Scenario) => Summary,
): Trial {
  return (candidate, helps) => {
    const after = unlessRefused(() => summarise(withChanges(scenario, candidate.changes)));
    if (after instanceof InputError || !helps(after)) return [];
    if (present.times.lastByteMs === null || after.times.lastByteMs === null) return [];
    const saved = (moment: keyof Summary["times"]) =>
      (present.times[moment] ?? 0) - (after.times[moment] ?? 0);
    const figures = {
      flight: null,
      lessBytes: null,
      savesMs: saved("lastByteMs"),
      handshakeSavesMs: saved("handshakeDoneMs"),
      roundTripsLeft: after.roundTrips.added,
    };
    return [{ ...candidate, ...figures }];
  };
}

function sendingLess(scenario: FullScenario, cause: Cause): Candidate[] {
  if (scenario.resumption !== "none") return [];
  const sides = scenario.client ? (["server", "client"] as const) : (["server"] as const);
  const changesByLabel: Record<string, Change[]> = {
    "leave out the intermediates, once each peer holds them": sides.map((side) => ({
      field: `${side}.intermediates`,
      value: "suppressed",
      side,
    })),
    "resume the session on later visits": [{ field: "resumption", value: "psk-dhe", side: null }],
  };
  return Object.entries(changesByLabel).map(([label, changes]) => ({
    cause,
    label,
    side: null,
    changes,
    configuration: [],
  }));
}

function longerTimers({ transport }: FullScenario, { trace }: Result): Candidate[] {
  if (!trace.packets.some(({ retransmission }) => retransmission)) return [];
  const longer = TIMEOUT_SECONDS.filter((seconds) => seconds * 1000 > transport.dtls.timeoutMs);
  return longer.map((seconds) => ({
    cause: "retransmission",
    label: `a first timeout of ${seconds} s at both ends`,
    side: null,
    changes: [{ field: "transport.dtls.timeoutMs", value: seconds * 1000, side: null }],
    configuration: SIDES.map((side) => ({
      side,
      where: "wolfSSL",
      line: `wolfSSL_dtls_set_timeout_init(ssl, ${seconds});`,
    })),
  }));
}

function withoutCookie({ transport }: FullScenario): Candidate[] {
  const side = "server";
  const candidate: Candidate = {
    cause: "propagation",
    label: "no cookie exchange, where something else proves the client's address",
    side,
    changes: [{ field: "transport.dtls.cookie", value: false, side }],
    configuration: [{ side, where: "wolfSSL", line: "wolfSSL_disable_hrr_cookie(ssl);" }],
  };
  return transport.dtls.cookie ? [candidate] : [];
}
