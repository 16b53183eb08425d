import { describe, expect, test } from "vitest";
import { load } from "../../models/index.ts";
import { STARTER_FLIGHTS } from "../../models/scenario/custom.ts";
import { carries, PROTOCOL_TABLE, TRANSPORTS } from "../../models/scenario/protocols.ts";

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
