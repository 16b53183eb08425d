import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { InputError, load, loadFleet } from "../../models/index.ts";

const engine = await load();
const { checkFleet, findServices, fleetVerdict, groupsTable, servicesTable } = await loadFleet();
const PEM = readFileSync(new URL("../fixtures/example-chain.pem", import.meta.url), "utf8");
const KEY = "-----BEGIN PRIVATE KEY-----\nc2VjcmV0\n-----END PRIVATE KEY-----\n";
const chain = (name, key, depth = 3) => ({ name, server: { chain: Array(depth).fill(key) } });
const namesByGroup = ({ groups }) =>
  groups.map(({ title, services }) => [title, services.map(({ name }) => name)]);

function find(files, options) {
  const read = async (path) => {
    if (!(path in files)) throw new InputError("", "is missing");
    return new TextEncoder().encode(files[path]);
  };
  return findServices({ paths: Object.keys(files), read }, options);
}

describe("the groups", () => {
  const services = [
    chain("small", "ML-DSA-44"),
    chain("medium", "ML-DSA-65"),
    chain("large", "ML-DSA-87"),
    chain("huge", "ML-DSA-87", 6),
    { name: "broken", server: { certificates: "nonsense" } },
  ];

  test("say so where a setting keeps every chain from being sent", () => {
    const verdict = (scenario) =>
      fleetVerdict(checkFleet(engine, services.slice(2, 3), { scenario }));
    expect(verdict({ resumption: "psk-dhe" })).toMatch(
      /1 is fine\. No chain is sent, as the scenario resumes a session\.$/,
    );
    expect(verdict({ server: { cached: true } })).toMatch(/No chain is sent/);
    expect(verdict({})).not.toMatch(/No chain/);
  });

  test("know a browser by its usual name", () => {
    expect(
      checkFleet(engine, services.slice(0, 1), { peers: ["Chrome", "edge"] }).services[0].outcome,
    ).toBe("passed");
  });

  test("leave out a packet that is lost on purpose, and say so", () => {
    const fleet = checkFleet(engine, services, { scenario: { network: { drop: ["down:1"] } } });
    expect(namesByGroup(fleet)).toEqual(namesByGroup(checkFleet(engine, services)));
    expect(fleet.notes.join(" ")).toMatch(/lost on purpose are left out/);
  });

  test("come gravest first, and only a peer's refusal fails a service", () => {
    const fleet = checkFleet(engine, services, { peers: ["schannel"] });
    expect(namesByGroup(fleet)).toEqual([
      ["refused by SChannel", ["huge"]],
      ["could not be checked", ["broken"]],
      ["an extra round trip for size", ["large", "medium"]],
      ["fine", ["small"]],
    ]);
    expect(fleet.services.map(({ outcome }) => outcome)).toEqual([
      "passed",
      "passed",
      "passed",
      "failed",
      "unreadable",
    ]);
    expect(checkFleet(engine, services).services[3].outcome).toBe("passed");
  });

  test("a peer that does not implement the algorithm fails every service", () => {
    const fleet = checkFleet(engine, [services[0], services[3]], { peers: ["java", "go"] });
    expect(fleet.services.map(({ outcome }) => outcome)).toEqual(["failed", "failed"]);
    expect(fleetVerdict(fleet)).toMatch(
      /all fail today, as that is not implemented by Go and Java\. Once it is: 1 is refused by Java; 1 is fine/,
    );
    const mixed = checkFleet(engine, [services[0], chain("classical", "RSA-2048")], {
      peers: ["java"],
    });
    expect(namesByGroup(mixed)).toEqual([
      ["not implemented by Java", ["small"]],
      ["fine", ["classical"]],
    ]);
  });

  test("a remedy is the least that fixes every service of its group", () => {
    const fleet = checkFleet(engine, services.slice(0, 3));
    const [{ value }] = fleet.groups[0].remedy.changes;
    const added = (initcwnd) =>
      engine.summarise({ server: services[2].server, transport: { initcwnd } }).roundTrips.added;
    expect([added(value - 1), added(value)]).toEqual([1, 0]);
    expect(fleetVerdict(fleet)).toMatch(
      new RegExp(
        `2 pay an extra round trip for size, and .*initcwnd ${value}.* fixes all; 1 is fine`,
      ),
    );
  });

  test("a budget fails those that pass it", () => {
    const { services: checked } = checkFleet(engine, services.slice(0, 2), {
      budget: { maxExtraRoundTrips: 0 },
    });
    expect(checked.map(({ outcome }) => outcome)).toEqual(["passed", "failed"]);
  });

  test("a fault in what holds for all is thrown once", () => {
    expect(() => checkFleet(engine, services, { swap: ["ML-DSA-45"] })).toThrow(
      /^swap: .*ML-DSA-4/,
    );
    expect(() => checkFleet(engine, services, { peers: ["Jaav"] })).toThrow(/^peers: .*Java/);
  });
});

test("both ends of mutual TLS are swapped, and one remedy serves both", () => {
  const service = {
    name: "mesh",
    server: { certificates: PEM },
    client: { chain: ["RSA-2048", "RSA-2048", "RSA-2048"] },
  };
  const fleet = checkFleet(engine, [service], { swap: ["ML-DSA-87"] });
  const { server, client } = engine.simulate(fleet.services[0].scenario).algorithms;
  expect([...server, ...client].map(({ name }) => name)).toEqual(Array(6).fill("ML-DSA-87"));
  expect(fleet.groups[0].remedy.fixes).toBe(1);
});

describe("a folder", () => {
  const secret = (name) =>
    `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\n  namespace: shop\ndata:\n  tls.crt: ${btoa(PEM)}\n  tls.key: ${btoa(KEY)}\n`;

  test("gives a service for each chain and Secret, passes over the rest, and keeps no key", async () => {
    const { services, skipped } = await find({
      "a.pem": KEY + PEM,
      "a.key": KEY,
      "privkey.pem": KEY,
      "cut.crt": PEM.slice(0, 300),
      "README.md": "Our certificates",
      "deployment.yaml": "kind: Deployment\npath: /etc/tls.crt",
      "two.yaml": `${secret("web")}---\n${secret("api")}`,
      "list.json": JSON.stringify({ kind: "List", items: [{ stringData: { "tls.crt": PEM } }] }),
      "pending.yaml": `${secret("web")}---\ntype: kubernetes.io/tls\nmetadata:\n  name: new\n`,
      "template.yaml": `data:\n  tls.crt: "open\n  tls.key: ${btoa(KEY)}`,
    });
    const fleet = checkFleet(engine, services);
    expect(fleet.services.map(({ name, outcome }) => [name, outcome])).toEqual([
      ["a.pem", "passed"],
      ["cut.crt", "unreadable"],
      ["list.json", "passed"],
      ["pending.yaml: shop/web", "passed"],
      ["pending.yaml: new", "unreadable"],
      ["template.yaml", "unreadable"],
      ["two.yaml: shop/web", "passed"],
      ["two.yaml: shop/api", "passed"],
    ]);
    expect(skipped).toEqual(["README.md", "a.key", "deployment.yaml", "privkey.pem"]);
    expect(JSON.stringify(fleet)).not.toMatch(new RegExp(`c2VjcmV0|${btoa(KEY).slice(20, 50)}`));
  });

  test("takes each service's settings from its table, and goes on after a bad row", async () => {
    const table = [
      "Service;Certificate;Stack;Peers;Network;RTT (ms);mTLS",
      "shop;../certs/a.pem;nginx;Mbed TLS;4G;120,5;yes",
      "ledger;;;;;;",
      "lost;gone.pem;;;;;",
      "odd;ML-DSA-44,ML-DSA-44;;;moon;;",
    ].join("\n");
    const { services } = await find({
      "ops/services.csv": table,
      "certs/a.pem": PEM,
      "ops/ledger.pem": PEM,
      "users.csv": "rtt_ms\n20",
    });
    const [shop, ledger, lost, odd, ...rest] = checkFleet(engine, services, {
      swap: ["SLH-DSA-SHA2-128f"],
    }).services;
    expect(shop.scenario).toMatchObject({
      stack: { server: "nginx" },
      network: { rttMs: 120.5, downMbps: 12 },
      client: { swap: ["SLH-DSA-SHA2-128f"] },
    });
    expect([shop.outcome, shop.text]).toEqual(["failed", expect.stringContaining("Mbed TLS")]);
    expect([ledger.outcome, ledger.scenario.server.certificates]).toEqual([
      "passed",
      shop.scenario.server.certificates,
    ]);
    expect([lost.text, odd.text, rest]).toEqual([
      "row 4: gone.pem: is missing",
      expect.stringMatching(/^row 5: the network must be/),
      [],
    ]);
  });
});

test("the library reads a folder, checks it under a swap, and has a row for each service", async () => {
  const read = async () => new TextEncoder().encode(PEM);
  const found = await findServices({ paths: ["shop.pem", "mail.pem"], read });
  const [today, swapped] = [{}, { swap: ["ML-DSA-87"] }].map((settings) =>
    checkFleet(engine, found.services, settings),
  );
  expect([today, swapped].map(({ groups }) => groups.map(({ kind }) => kind))).toEqual([
    ["fine"],
    ["delay"],
  ]);
  expect(groupsTable(swapped).rows).toHaveLength(1);
  expect(
    servicesTable("Services", swapped.services)
      .rows.map(([name]) => name)
      .sort(),
  ).toEqual(["mail.pem", "shop.pem"]);
});

test("a fleet is told of no setting that it did not make", () => {
  const { notes } = checkFleet(engine, [chain("small", "ML-DSA-44")]);
  expect(notes.join(" ")).not.toContain("no effect");
});

test("a swap may name a hybrid with the user's own scheme", () => {
  const scenario = { schemes: [{ name: "Mine", publicKeyBytes: 900, signatureBytes: 700 }] };
  const fleet = checkFleet(engine, [chain("a", "RSA-2048")], {
    scenario,
    swap: ["ECDSA-P-256+mine"],
  });
  expect([fleet.swapped, fleet.services[0].outcome]).toEqual([["ECDSA-P-256+Mine"], "passed"]);
});

test("a note names the files that hold only one certificate of another's chain", () => {
  const [leaf] = PEM.split(/(?<=END CERTIFICATE-----)/);
  const notesOn = (files) =>
    checkFleet(
      engine,
      Object.entries(files).map(([name, certificates]) => ({ name, server: { certificates } })),
    ).notes.join(" ");
  expect(notesOn({ full: PEM, again: PEM, leaf })).toMatch(/served: 1 service, such as leaf\./);
  expect(notesOn({ leaf, again: leaf })).not.toContain("served");
});
