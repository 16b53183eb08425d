// One change of settings for a whole group of services, tried on each of them.
import { greatest, groups, sum } from "d3-array";
import type { Engine } from "../engine/engine.ts";
import { InputError, unlessRefused } from "../input/errors.ts";
import { withChanges } from "../scenario/paths.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { listed } from "../wording/format.ts";
import { inPieces, shared, type Task } from "../work/batch.ts";
import type { Step } from "../work/steps.ts";
import { type CheckedService, isDelay } from "./check.ts";

type Change = CheckedService["remedies"][number];

export interface GroupRemedy extends Change {
  /** How many of the group no longer wait with it. */
  fixes: number;
}

export const SERVICES_IN_A_PIECE = 50;

/** Counts the services that a remedy fixes. Each case stands for `count` of them. */
export const task: Task<
  { cases: { scenario: Scenario; count: number }[]; remedy: Change },
  number
> = {
  name: "remedy",
  run: (engine, { cases, remedy }) =>
    sum(cases, ({ scenario, count }) => (fixes(engine, scenario, remedy) ? count : 0)),
};

export function* remedySteps(
  engine: Engine,
  services: CheckedService[],
): Generator<Step<never>, GroupRemedy | undefined> {
  const size = ({ changes }: Change): number =>
    sum(changes, ({ value }) => (typeof value === "number" ? value : 0));
  // Of the remedies that set the same fields, the largest serves every service. Those that more need come first.
  const largest = groups(
    services.flatMap((service) => service.remedies.map((remedy) => ({ service, remedy }))),
    ({ remedy }) => remedy.changes.map(({ field }) => field).join(),
  )
    .sort(([, one], [, other]) => other.length - one.length)
    .flatMap(([, alike]) => greatest(alike, ({ remedy }) => size(remedy)) ?? []);
  const [first] = largest;
  if (!first) return undefined;
  // Under mutual authentication each end can need a change of its own.
  const singles = largest.map(({ remedy }) => remedy).filter(({ changes }) => changes.length === 1);
  const together = {
    label: listed(singles.map(({ label }) => label)),
    changes: singles.flatMap(({ changes }) => changes),
  };
  const hardest = greatest(services, ({ flightBytes }) => flightBytes)?.scenario ?? {};
  const remedy =
    [...largest.map(({ remedy }) => remedy), together].find((one) => fixes(engine, hardest, one)) ??
    first.remedy;
  const alike = groups(
    services,
    ({ shape, scenario }) =>
      `${shape} ${JSON.stringify({ ...scenario, name: 0, server: 0, client: 0 })}`,
  ).map(([, same]) => ({ scenario: same[0]?.scenario ?? {}, count: same.length }));
  const inputs = inPieces(alike, SERVICES_IN_A_PIECE).map((cases) => ({ cases, remedy }));
  const fixed = sum(yield* shared(engine, task, inputs));
  return fixed > 0 ? { ...remedy, fixes: fixed } : undefined;
}

function fixes(engine: Engine, scenario: Scenario, { changes }: Change): boolean {
  const changed = withChanges(scenario, changes);
  const result = unlessRefused(() => engine.simulate(changed, { sample: false }));
  return !(result instanceof InputError) && !result.judgement.problems.some(isDelay);
}
