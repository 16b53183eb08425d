// How every command takes scenarios: from files, from flags, or from both.
import { basename, dirname, extname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { contentOf, readScenarioFile, type ScenarioFile } from "../models/compare/scenario-file.ts";
import type { Engine } from "../models/engine/engine.ts";
import { InputError } from "../models/input/errors.ts";
import { isObject } from "../models/scenario/fields.ts";
import { swappedChain } from "../models/scenario/identity.ts";
import { getField } from "../models/scenario/paths.ts";
import { defaultChain, type Scenario } from "../models/scenario/scenario.ts";
import { cleanScenario } from "../models/stored/url-fragment.ts";
import { listed } from "../models/wording/format.ts";
import { inFile, nameOf, placed, readBytes } from "./files.ts";
import { withNamedFiles } from "./named-files.ts";
import { printNotice } from "./output.ts";
import { type ScenarioFlags, withFlags } from "./scenario-flags.ts";

export const FILE_HELP = "a scenario, or a table exported as JSON; - reads standard input";
export const FILES_HELP =
  "scenarios, lists of them, a saved workspace, a report, or a table exported as JSON; - reads standard input";

const MAX_SCENARIOS = 100_000;

/** Checked scenarios, and what the first file's table or chart was made with. */
export type Input = Pick<ScenarioFile, "scenarios" | "chart" | "settings" | "report">;

export interface OpenFile extends ScenarioFile {
  isList: boolean;
  /** One of its scenarios with the flags applied and the files that it names read. */
  complete(scenario: Scenario): Promise<Scenario>;
}

/** For a command that goes on after a bad scenario. Without a file there is the default one. */
export async function openScenarios(
  engine: Engine,
  file: string | undefined,
  flags: ScenarioFlags,
): Promise<OpenFile> {
  const bytes = file === undefined ? undefined : await readBytes(file);
  const content = bytes ? inFile(file ?? "", () => contentOf(bytes)) : {};
  const found = inFile(file ?? "", () => readScenarioFile(content));
  if (found.scenarios.length > MAX_SCENARIOS) {
    throw new InputError(nameOf(file ?? ""), "has more than the limit of 100,000 scenarios");
  }
  const withHello = flags.hello === undefined ? undefined : await readHello(engine, flags.hello);
  return {
    ...found,
    isList: found.scenarios === content || found.scenarios.length !== 1,
    async complete(scenario) {
      // Anything but an object is left for the schema to refuse.
      if (!isObject(scenario) || Array.isArray(scenario)) return scenario;
      const flagged = withFlags(withHello?.(scenario) ?? scenario, flags);
      return withNamedFiles(engine, swappedInDefault(flagged), dirname(file ?? "."));
    },
  };
}

/** Where no chain is given at all, a swap can only mean the default one. */
function swappedInDefault(scenario: Scenario): Scenario {
  const { swap, ...server } = scenario.server ?? {};
  const hasChain = server.chain ?? server.certificates ?? scenario.client;
  if (!Array.isArray(swap) || hasChain !== undefined) return scenario;
  const chain = swappedChain(defaultChain(scenario.protocol), swap);
  return { ...scenario, server: { ...server, chain: [...chain, ...swap.slice(chain.length)] } };
}

/**
 * Stops at the first bad scenario, and names it. Among several files, one without a name takes its
 * file's. `tried: false` checks only each one's shape, for a command that goes on after one that cannot work.
 */
export async function readInput(
  engine: Engine,
  files: string[],
  flags: ScenarioFlags,
  { tried = true } = {},
): Promise<Input> {
  let input: Input | undefined;
  for (const file of files.length > 0 ? files : [undefined]) {
    const { scenarios, chart, settings, report, complete } = await openScenarios(
      engine,
      file,
      flags,
    );
    const name = nameOf(file ?? "");
    if (scenarios.length === 0) throw new InputError(name, "holds no scenario");
    input ??= { scenarios: [], chart, settings, report };
    const isAlone = scenarios.length === 1;
    const naming = files.length > 1 && isAlone && { name: basename(name, extname(name)) };
    for (const [index, scenario] of scenarios.entries()) {
      const place = isAlone ? name : `${name}, ${placeInList(scenario, index)}`;
      try {
        const whole = cleanScenario(await complete(scenario));
        if (tried) engine.summarise(whole);
        input.scenarios.push({ ...naming, ...whole });
      } catch (error) {
        throw placed(place, error);
      }
    }
  }
  return input as Input;
}

/** Names a scenario that has not been checked yet. */
export function placeInList(scenario: Scenario | null, index: number): string {
  const name = typeof scenario?.name === "string" ? ` (${scenario.name.slice(0, 200)})` : "";
  return `scenario ${index + 1}${name}`;
}

/** For a command that works on one scenario. */
export async function readOne(
  engine: Engine,
  file: string | undefined,
  flags: ScenarioFlags,
): Promise<Input & { scenario: Scenario }> {
  const input = await readInput(engine, file === undefined ? [] : [file], flags);
  const [scenario, ...others] = input.scenarios;
  if (scenario && others.length === 0) return { ...input, scenario };
  throw new InputError(nameOf(file ?? ""), "must hold exactly one scenario for this command");
}

async function readHello(engine: Engine, path: string): Promise<(scenario: Scenario) => Scenario> {
  const { importClientHello, withClientHello } = await import("../models/stacks/hello.ts");
  const bytes = await readBytes(path);
  const hello = inFile(path, () => importClientHello(bytes, engine.groupName));
  // The group is the server's choice, so the hello's first share stands in only where there is none.
  const { keyExchange, ...shown } = hello.settings;
  return (scenario) => {
    const replaced = Object.entries(shown).flatMap(([field, value]) =>
      isDeepStrictEqual(getField(scenario, field) ?? value, value) ? [] : field,
    );
    if (replaced.length > 0) printNotice(`--hello replaces the file's ${listed(replaced)}.`);
    const changed = withClientHello(scenario, hello, basename(nameOf(path)));
    return scenario.keyExchange ? { ...changed, keyExchange: scenario.keyExchange } : changed;
  };
}
