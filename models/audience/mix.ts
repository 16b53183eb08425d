// Options tried on a whole audience. Runs are mixed, each with its weight, and never percentiles.
import { greatest, groups, max, rollups, sum } from "d3-array";
import * as v from "valibot";
import type { Engine } from "../engine/engine.ts";
import { InputError } from "../input/errors.ts";
import { type Caveats, caveatsOf } from "../judgement/caveats.ts";
import type { Result } from "../result/result.ts";
import { chosenLossNotes, withoutChosenLosses } from "../scenario/chosen-losses.ts";
import { group, list, number, text } from "../scenario/fields.ts";
import { setField } from "../scenario/paths.ts";
import { carries, HTTP3_TRANSPORT, protocolOf } from "../scenario/protocols.ts";
import { isRandom } from "../scenario/random.ts";
import { parseScenario, parseWith, type Scenario } from "../scenario/scenario.ts";
import { versionSchema } from "../stored/settings-version.ts";
import { cleanScenario } from "../stored/url-fragment.ts";
import { formatNumber, listed, plural } from "../wording/format.ts";
import { finish, type Progress, type Step } from "../work/steps.ts";
import {
  type Audience,
  type FullAudience,
  figuresSetBy,
  type NetworkFigure,
  parseAudience,
} from "./audience.ts";
import { meet } from "./clients.ts";
import { memberAt, onLinkOf, type Stance, type Trial, trySteps } from "./connections.ts";
import { type Mixed, mixParts, type Part } from "./figures.ts";
import { columnsOf, groupsOf, usualColumn } from "./groups.ts";
import { type Client, drawPanel, type Panel } from "./panel.ts";
import { type Profile, profileOf } from "./profile.ts";

export const MAX_OPTIONS = 100;
const MOST_MEMBERS = 20_000;
const [USUAL_RUNS, MOST_RUNS] = [50_000, 1_000_000];
/** With a large response there are fewer members and runs, so that an option still takes seconds. */
const MOST_PACKETS = 50_000_000;
const LEAST_MEMBERS = 100;

export const mixEntries = {
  version: versionSchema,
  /** The share of clients that have been given an option. The others get today's handshake. */
  rolloutPercent: v.optional(number(0, 100), 100),
  /** The share of those that hold a recent landmark. The others get a standalone certificate. */
  landmarkPercent: v.optional(number(0, 100), 100),
  /** The column that `groups` are split by. */
  by: v.optional(text(1000)),
};
const mixSchema = group(mixEntries);

export type MixSettings = v.InferInput<typeof mixSchema>;

export interface MixedOption extends Mixed {
  name: string;
  scenario: Scenario;
  /** Where some of the audience's stacks do not speak it: the figures for the day that they do. */
  upgraded?: Mixed;
  /** The commonest client's full handshake on its median link, which shows why. */
  typical: { scenario: Scenario; result: Result };
}

export interface Mix {
  /** It holds none of the rows. */
  audience: Omit<FullAudience, "rows"> & { rows: number; sets: NetworkFigure[]; profile: Profile };
  settings: v.InferOutput<typeof mixSchema> & { by: string };
  /** What `by` can be. */
  columns: string[];
  /** The first is today's, which the others are held against and fall back to. */
  options: [MixedOption, ...MixedOption[]];
  notes: string[];
  caveats: Caveats;
}

/** Each scenario over all of an audience's connections. The first scenario is today's. */
export function mixAudience(
  engine: Engine,
  audience: Audience,
  scenarios: Scenario[],
  settings: MixSettings = {},
  report?: (progress: Progress<Mix>) => void,
): Mix {
  return finish(new Mixer(engine, parseAudience(audience), scenarios).steps(settings), report);
}

/** Keeps its runs, so that other settings only weigh them anew. */
export class Mixer {
  /** What the groups can be split by. */
  readonly columns: string[];
  readonly #engine: Engine;
  readonly #audience: FullAudience;
  readonly #options: { name: string; scenario: Scenario }[];
  readonly #panel: Panel;
  readonly #leftOut: string[];
  readonly #trials = new Map<string, Trial>();

  /** An `effort` below 1 takes that part of the usual links and runs. */
  constructor(engine: Engine, audience: FullAudience, scenarios: Scenario[], effort = 1) {
    const given = parseWith(list(v.unknown(), 1, MAX_OPTIONS), scenarios, "the scenarios");
    this.#engine = engine;
    this.#audience = audience;
    const clean = given.map(cleanScenario);
    this.#leftOut = chosenLossNotes(clean);
    this.#options = clean.map(withoutChosenLosses).map((scenario, index) => ({
      name: scenario.name || `Scenario ${index + 1}`,
      scenario,
    }));
    this.#panel = panelFor(engine, audience, this.#options, effort);
    this.columns = columnsOf(this.#panel);
  }

  *steps(input: MixSettings = {}): Generator<Step<never>, Mix> {
    const panel = this.#panel;
    const settings = parseWith(mixSchema, input, "the audience's settings");
    const { columns } = this;
    const grouping = groupsOf(panel, settings.by ?? usualColumn(columns), columns);
    const [rollout, landmark] = [settings.rolloutPercent / 100, settings.landmarkPercent / 100];
    const today = this.#options[0]?.scenario ?? {};
    const plans = this.#options.map(({ name, scenario }) => {
      const fallback = withHandshakeOf(today, scenario);
      const hasLandmark =
        landmark < 1 && parseScenario(scenario).server.merkleTree?.kind === "landmark";
      return {
        name,
        scenario,
        fallback: keyOf(fallback) === keyOf(scenario) ? undefined : fallback,
        standalone: hasLandmark
          ? setField(scenario, "server.merkleTree", { kind: "standalone" })
          : undefined,
      };
    });
    const mayFallBack = rollout < 1 || panel.clients.some(({ stack }) => stack !== undefined);
    yield* this.#try([
      ...plans.map(({ scenario }) => scenario),
      ...plans.flatMap(({ fallback, standalone }) =>
        [(mayFallBack && fallback) || [], standalone ?? []].flat(),
      ),
    ]);

    const options = plans.map(({ name, scenario, fallback, standalone }): MixedOption => {
      const trial = this.#trialOf(scenario) as Trial;
      const lackOf = (client: number) => trial.stances[client]?.lacks;
      const mixed = (lacks: typeof lackOf): Mixed => {
        const taking = (client: number): number => (!fallback ? 1 : lacks(client) ? 0 : rollout);
        const parts: Partial<Part>[] = [
          { trial, shareOf: (client) => taking(client) * (standalone ? landmark : 1) },
          {
            trial: this.#trialOf(standalone),
            shareOf: (client) => taking(client) * (1 - landmark),
            reasonOf: () => NO_LANDMARK,
          },
          {
            trial: this.#trialOf(fallback),
            shareOf: (client) => 1 - taking(client),
            reasonOf: (client) => lacks(client) ?? NOT_REACHED,
          },
        ];
        const used = parts.filter((part): part is Part =>
          Boolean(part.trial && panel.clients.some((_, client) => part.shareOf?.(client))),
        );
        // With nothing to fall back to, a client that does not speak it fails.
        if (!fallback && used[0]) used[0].trial = withLacksAsRefusals(trial, lacks);
        return mixParts(panel, used, grouping);
      };
      const isLacked = panel.clients.some((_, client) => lackOf(client));
      return {
        name,
        scenario,
        ...mixed(lackOf),
        ...(isLacked && { upgraded: mixed(() => undefined) }),
        typical: this.#typical(scenario),
      };
    });
    return {
      audience: {
        ...this.#audience,
        rows: this.#audience.sampledFrom ?? this.#audience.rows.length,
        sets: figuresSetBy(this.#audience),
        profile: profileOf(panel, parseScenario(today)),
      },
      settings: { ...settings, by: grouping.by },
      columns,
      options: options as Mix["options"],
      notes: [...this.#notes(), ...chainNotes(options), ...changeNotes(options)],
      caveats: caveatsOf(
        options.map(({ name, typical }) => ({ ...typical.result, name })),
        { withBaseline: false },
      ),
    };
  }

  /** One scenario for each of these shares of the full handshakes, in the order of their RTT. */
  connectionsAt(scenario: Scenario, shares: number[]): Scenario[] {
    const { clients, members } = this.#panel;
    const full = members.filter(({ client }) => !clients[client]?.resumed);
    const weights = rollups(
      full.length > 0 ? full : members,
      (own) => sum(own, ({ share }) => share),
      ({ client }) => client,
    );
    const [commonest = 0] = greatest(weights, ([, share]) => share) ?? [];
    const byRtt = members.toSorted((one, other) => one.rttMs - other.rttMs);
    const met = meet(this.#engine, scenario, clients[commonest] as Client).scenario;
    return shares.map((share) => onLinkOf(memberAt(byRtt, share), met));
  }

  #typical(option: Scenario): MixedOption["typical"] {
    const [drawn = option] = this.connectionsAt(option, [0.5]);
    const scenario = withRoundedLink(drawn, option);
    return { scenario, result: this.#engine.simulate(scenario, { sample: false }) };
  }

  *#try(scenarios: Scenario[]): Generator<Step<never>, void> {
    const untried = new Map<string, Scenario>();
    for (const scenario of scenarios) {
      const key = keyOf(scenario);
      if (!this.#trials.has(key) && !untried.has(key)) untried.set(key, scenario);
    }
    const trials = yield* trySteps(this.#engine, this.#panel, [...untried.values()]);
    for (const [index, key] of [...untried.keys()].entries())
      this.#trials.set(key, trials[index] as Trial);
  }

  #trialOf(scenario: Scenario | undefined): Trial | undefined {
    return scenario && this.#trials.get(keyOf(scenario));
  }

  #notes(): string[] {
    const { clients, members, runs, isSample } = this.#panel;
    const overTcp = this.#options.filter(
      ({ scenario }) =>
        clients.some(({ overQuic }) => overQuic) &&
        !carries(HTTP3_TRANSPORT, parseScenario(scenario).protocol),
    );
    const links = `${plural(members.length, "link")}${isSample ? ", drawn from the rows by their weights" : ""}`;
    return [
      runs > members.length
        ? `Each option ran ${formatNumber(runs)} times, on the same ${links}.`
        : `Each option ran on the same ${links}.`,
      ...this.#leftOut,
      ...overTcp.map(
        ({ name }) => `${name} is not defined for HTTP/3, so there those clients connect over TCP.`,
      ),
    ];
  }
}

/** A generated chain is smaller than a web site's, unless it is made as a public CA's. */
function chainNotes(options: MixedOption[]): string[] {
  if (options.every(({ scenario }) => scenario.server?.pki === "public")) {
    return [
      "The chains are like a public CA's, with two timestamps. Your own gives your exact sizes.",
    ];
  }
  return options.flatMap(({ name, typical }) =>
    typical.result.findings.flatMap(({ id, text }) =>
      id === "public-web" ? `${name}: ${text}` : [],
    ),
  );
}

/** An option's name speaks of its chain, but what else it changes is in its figures too. */
function changeNotes([today, ...options]: MixedOption[]): string[] {
  const traits = {
    protocol: ({ scenario }: MixedOption) =>
      protocolOf(scenario).leaf === "signature" ? protocolOf(scenario).label : undefined,
    "key exchange": ({ typical }: MixedOption) => typical.result.algorithms.keyExchange?.name,
  };
  return Object.entries(traits).flatMap(([trait, valueIn]) => {
    const old = today && valueIn(today);
    return groups(options, valueIn).flatMap(([value, alike]) =>
      old && value && value !== old
        ? `Today's ${trait} is ${old}. It is ${value} in ${listed(alike.map(({ name }) => `“${name}”`))}, and the figures include that change.`
        : [],
    );
  });
}

/** A link drawn from a spread has endless digits, which would read as a setting that someone typed. */
function withRoundedLink(drawn: Scenario, given: Scenario): Scenario {
  const network = { ...drawn.network };
  for (const field of ["rttMs", "downMbps", "upMbps", "lossPercent"] as const) {
    const value = network[field];
    if (value !== undefined && value !== given.network?.[field])
      network[field] = Number(value.toPrecision(4));
  }
  return { ...drawn, network };
}

const NO_LANDMARK = {
  title: "no recent landmark",
  text: "Clients without a recent landmark get a standalone certificate, which carries signatures.",
};
const NOT_REACHED = {
  title: "not reached by the rollout",
  text: "Clients that the rollout has not reached get today's handshake.",
};

function panelFor(
  engine: Engine,
  { rows }: FullAudience,
  options: { name: string; scenario: Scenario }[],
  effort: number,
): Panel {
  const packets = max(options, ({ name, scenario }) => {
    try {
      return engine.summarise(scenario).packets;
    } catch (error) {
      throw error instanceof InputError && options.length > 1
        ? new InputError(name, error.message)
        : error;
    }
  });
  const affordable = Math.max(LEAST_MEMBERS, Math.floor(MOST_PACKETS / (packets ?? 1) / 3));
  const wanted = max(options, ({ scenario }) => scenario.runs) ?? 0;
  const networks = options.map(({ scenario }) => scenario.network);
  const hasJitter = networks.some((network) => network?.jitterMs);
  const hasLoss = networks.some((network) => isRandom({ network }));
  return drawPanel(rows, {
    members: Math.min(effort * MOST_MEMBERS, affordable),
    runs: Math.min(effort * Math.max(USUAL_RUNS, wanted), MOST_RUNS, affordable),
    isRandom: ({ lossPercent }) =>
      hasJitter || (lossPercent === undefined ? hasLoss : lossPercent > 0),
  });
}

/** The server's other settings, such as its window, hold for the clients that fall back too. */
function withHandshakeOf(today: Scenario, option: Scenario): Scenario {
  const { protocol, flights, keyExchange, keyShares, hybridShares, server, client, staleKey } =
    today;
  const handshake = {
    protocol,
    flights,
    keyExchange,
    keyShares,
    hybridShares,
    server,
    client,
    staleKey,
  };
  return cleanScenario({ ...option, ...handshake });
}

function withLacksAsRefusals(trial: Trial, lacks: (client: number) => Stance["lacks"]): Trial {
  const stances = trial.stances.map((stance, client) => ({
    ...stance,
    refuses: lacks(client) ?? stance.refuses,
  }));
  return { ...trial, stances };
}

function keyOf({ name, ...scenario }: Scenario): string {
  return JSON.stringify(parseScenario(scenario));
}
