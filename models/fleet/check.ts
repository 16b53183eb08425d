// One service, from its files to its verdict.
import { max } from "d3-array";
import type { Engine } from "../engine/engine.ts";
import { InputError, unlessRefused } from "../input/errors.ts";
import { type Budget, faultsIn, holdToBudget, overBudget } from "../judgement/budget.ts";
import { extraRoundTrips } from "../judgement/round-trips.ts";
import type { Problem } from "../result/judgement.ts";
import { type Remedy, SIDES, type Side } from "../result/network.ts";
import type { AlgorithmChoice } from "../scenario/algorithm.ts";
import { swappedChain } from "../scenario/identity.ts";
import { setField } from "../scenario/paths.ts";
import { isRandom } from "../scenario/random.ts";
import { parseScenario, type Scenario } from "../scenario/scenario.ts";
import { withConditions } from "../sheets/conditions.ts";
import { stackProfiles } from "../stacks/profiles.ts";
import { cleanScenario } from "../stored/url-fragment.ts";
import type { Task } from "../work/batch.ts";
import { problemsWithPeers } from "./peers.ts";
import type { Service, ServiceChain } from "./service.ts";

/** What holds for every service. */
export interface Rules {
  scenario: Scenario;
  swap?: AlgorithmChoice[];
  peers: string[];
  mutual: boolean;
  budget: Budget;
}

export interface CheckedService {
  name: string;
  file?: string;
  outcome: "passed" | "failed" | "unreadable";
  /** What fails it or, if nothing does, its verdict. */
  text: string;
  /** The gravest first. A peer's refusal is an error. */
  problems: Problem[];
  caveats?: Problem[];
  /** These four are absent where it is unreadable. */
  scenario?: Scenario;
  flightBytes?: number;
  extraRoundTrips?: number;
  handshakeMs?: number | null;
  isOverBudget?: boolean;
  /** Those that change a setting. */
  remedies: Pick<Remedy, "label" | "changes">[];
  /** Each end's writes and computation. Services that agree in this and in their settings behave alike. */
  shape?: string;
}

/** Below this loss too few connections give up to fail a check, so a sample would only take time. */
const DANGEROUS_LOSS_PERCENT = 5;
/** Enough for p95, unless the scenario says how many. */
const USUAL_RUNS = 2000;

export const task: Task<{ services: Service[]; rules: Rules }, CheckedService[]> = {
  name: "services",
  run: (engine, { services, rules }) =>
    services.map((service) => {
      const checked = service.error ?? unlessRefused(() => check(engine, service, rules));
      if (typeof checked === "object" && !(checked instanceof InputError)) return checked;
      const { name, file } = service;
      const text = typeof checked === "string" ? checked : checked.message;
      return { name, file, outcome: "unreadable", text, problems: [], remedies: [] };
    }),
};

function check(engine: Engine, service: Service, rules: Rules): CheckedService {
  const scenario = scenarioOf(engine, service, rules);
  const { lossPercent = 0, upLossPercent = 0, downLossPercent = 0 } = scenario.network ?? {};
  const isDangerous =
    Math.max(lossPercent, upLossPercent, downLossPercent) > DANGEROUS_LOSS_PERCENT;
  const sample = isDangerous || rules.budget.maxMs !== undefined;
  const runs = isRandom(scenario) ? { runs: USUAL_RUNS } : {};
  const result = engine.simulate({ ...runs, ...scenario }, { sample });
  const problems = problemsWithPeers(scenario, result, [...rules.peers, ...(service.peers ?? [])]);
  const over = overBudget(holdToBudget(scenario, result, rules.budget));
  const faults = faultsIn(problems);
  const delay = problems.find(isDelay)?.text ?? [];
  const isFailed = faults.length + over.length > 0;
  return {
    name: service.name,
    file: service.file,
    outcome: isFailed ? "failed" : "passed",
    text: isFailed ? [faults, delay, over].flat().join(" ") : result.verdict,
    problems,
    caveats: result.judgement.caveats,
    scenario,
    flightBytes: max(result.flights, ({ bytes }) => bytes),
    extraRoundTrips: extraRoundTrips(result).extra,
    shape: SIDES.map((side) => `${result[side].writes} ${result.cpuMs[side]}`).join(" "),
    isOverBudget: over.length > 0,
    handshakeMs: result.times.handshakeDoneMs,
    remedies: result.remedies.flatMap(({ label, changes }) =>
      changes.length > 0 ? { label, changes } : [],
    ),
  };
}

/** A wait that every connection has, and that a setting may remove. */
export function isDelay({ kind }: Problem): boolean {
  return kind === "roundTrips" || kind === "stall";
}

function scenarioOf(engine: Engine, service: Service, rules: Rules): Scenario {
  const base = rules.scenario;
  const identityOf = (side: Side, given: ServiceChain | undefined): Scenario["server"] => {
    const { chain, certificates, swap, pki, ...kept } = base[side] ?? {};
    const own =
      given &&
      ("chain" in given
        ? { ...given, pki }
        : { certificates: engine.importCertificates(given.certificates).pem });
    const identity = own ? { ...kept, ...own } : (base[side] ?? {});
    const staysClassical = side === "client" && base.server?.keepClassical?.includes("client");
    if (!rules.swap || staysClassical) return identity;
    if ("certificates" in identity) return { ...identity, swap: rules.swap };
    const levels = parseScenario({ server: identity }).server.chain ?? [];
    return { ...identity, chain: swappedChain(levels, rules.swap) };
  };
  const isMutual = service.mutual ?? Boolean(service.client || base.client || rules.mutual);
  const client = service.client ?? (base.client ? undefined : service.server);
  let scenario: Scenario = {
    ...base,
    name: service.name.slice(-200),
    network: service.network ?? base.network,
    server: identityOf("server", service.server),
    client: isMutual ? identityOf("client", client) : undefined,
  };
  if (service.conditions) scenario = withConditions(scenario, service.conditions);
  if (service.transport) scenario = setField(scenario, "transport.kind", service.transport);
  if (service.stacks?.client || service.stacks?.server) {
    const { stack } = parseScenario(base);
    scenario.stack = {
      client: service.stacks.client ?? (typeof stack === "string" ? stack : stack.client),
      server: service.stacks.server ?? stackProfiles(stack).server.name,
    };
  }
  return cleanScenario(scenario);
}
