import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { load } from "../../models/index.ts";
import { STARTER_FLIGHTS } from "../../models/scenario/custom.ts";
import {
  carries,
  PROTOCOL_TABLE,
  TRANSPORT_TABLE,
  TRANSPORTS,
} from "../../models/scenario/protocols.ts";
import { parseScenario } from "../../models/scenario/scenario.ts";

const engine = await load();

describe.each(Object.entries(PROTOCOL_TABLE))("the row of %s", (protocol, traits) => {
  const flights = traits.fields.includes("flights") ? STARTER_FLIGHTS : undefined;
  const scenario = { protocol, flights, stack: "openssl" };
  const result = engine.simulate(scenario);
  const names = [...result.client.messages, ...result.server.messages].map(({ name }) => name);

  test.each(TRANSPORTS)("says whether %s carries it", (kind) => {
    const run = () => engine.summarise({ ...scenario, transport: { kind } });
    if (carries(kind, protocol)) expect(run().times.lastByteMs).toBeGreaterThan(0);
    else expect(run).toThrow(/^(transport\.kind|protocol):/);
  });

  test("says what its messages, its leaf and its baseline are", () => {
    expect(names.includes("ClientHello")).toBe(traits.tls);
    expect(names.includes("Certificate")).toBe(traits.tls && !traits.storedKey);
    expect(result.algorithms.server[0]?.kind).toBe(traits.tls ? traits.leaf : undefined);
    expect(result.baseline === null).toBe(traits.baseline === null);
  });
});

const FIELDS = TRANSPORTS.flatMap((kind) =>
  TRANSPORT_TABLE[kind].fields.map((field) => [kind, field.name, field]),
);

describe.each(FIELDS)("transport.%s.%s", (kind, name, { takes, default: usual, slider, marks }) => {
  const scenario = (value) => ({ transport: { kind, [kind]: { [name]: value } } });
  const parsed = (value) => parseScenario(scenario(value)).transport[kind][name];
  const range = takes.whole ?? takes.number;
  const values = range ?? takes.choice?.map(([word]) => word) ?? [true, false];

  test("takes what its row says and its slider offers, and nothing else", () => {
    const offered = [...values, ...marks, ...(slider?.slice(0, 2) ?? [])];
    expect(offered.map(parsed)).toEqual(offered);
    expect(parsed(undefined)).toBe(usual ?? undefined);
    const others = range ? [range[0] - 1, range[1] + 1, "1"] : ["other", 1];
    for (const value of takes.whole ? [...others, range[0] + 0.5] : others) {
      expect(() => parsed(value)).toThrow(`transport.${kind}.${name}: must be`);
    }
  });

  test("is read by the core, and described in its transport's page", () => {
    for (const value of range ? [range[0]] : values) {
      expect(engine.summarise(scenario(value)).packets).toBeGreaterThan(0);
    }
    const page = readFileSync(new URL(`../../docs/${kind}.md`, import.meta.url), "utf8");
    expect(page).toContain(`${name}\``);
  });
});
