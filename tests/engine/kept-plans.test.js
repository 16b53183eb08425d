// The core keeps a few plans. One that is used for another handshake would give a plausible wrong answer.
import fc from "fast-check";
import { expect, test } from "vitest";
import { valuesOf } from "../../models/edits/settings.ts";
import { timersOf } from "../../models/engine/engine.ts";
import { handshakeSpecOf, jobOf } from "../../models/engine/job.ts";
import { InputError, load } from "../../models/index.ts";
import { unlessRefused } from "../../models/input/errors.ts";
import { setField } from "../../models/scenario/paths.ts";
import { TRANSPORTS } from "../../models/scenario/protocols.ts";
import { parseScenario } from "../../models/scenario/scenario.ts";
import { STACKS } from "../../models/stacks/profiles.ts";
import { randomScenarios } from "../support/random-scenarios.js";

const engine = await load();
const stacks = STACKS.map(({ name }) => name);
const drawn = fc.sample(randomScenarios(engine, stacks), { numRuns: 150, seed: 3 });
const CHANGES = [
  ...new Map(drawn.flatMap((scenario) => [...valuesOf(scenario)])),
  ...TRANSPORTS.map((kind) => ["transport.kind", kind]),
  ["exchange.http", "2"],
  ["maxFragmentBytes", 512],
  ["network.jitterMs", 1],
  ["network.mtu", 1280],
  ["transport.dtls.cookie", false],
  ["transport.dtls.datagramBytes", 700],
  ["transport.dtls.withholdShares", false],
];

function planned(input) {
  const scenario = parseScenario(input);
  return { slot: jobOf(scenario, timersOf(scenario)).slot, spec: handshakeSpecOf(scenario) };
}

test.each(TRANSPORTS)("over %s, a change keeps the plan only if it keeps the messages", (kind) => {
  const kept = new Set();
  for (const stack of [undefined, { client: "chromium", server: "nginx" }]) {
    const scenario = { stack, client: {}, transport: { kind } };
    for (const [field, value] of CHANGES) {
      const before = planned(scenario);
      const after = unlessRefused(() => planned(setField(scenario, field, value)));
      if (after instanceof InputError || after.slot !== before.slot) continue;
      // It may only have pushed the older plan out of its slot.
      if (planned(scenario).slot !== before.slot) continue;
      expect(after.spec, field).toEqual(before.spec);
      kept.add(field);
    }
  }
  expect([...kept]).toContain("network.jitterMs");
});
