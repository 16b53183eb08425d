import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { PROTOCOLS, TRANSPORTS } from "../../models/scenario/protocols.ts";

function dependenciesOf(crate) {
  const manifest = readFileSync(new URL(`../../wasm/${crate}/Cargo.toml`, import.meta.url), "utf8");
  const shipped = manifest.split(/^(?=\[)/m).filter((table) => table.startsWith("[dependencies]"));
  const direct = [...shipped.join("").matchAll(/^pqcost-([\w-]+)/gm)].map(([, name]) => name);
  return new Set(direct.flatMap((name) => [name, ...dependenciesOf(name)]));
}

test("the network knows nothing of TLS", () => {
  expect([...dependenciesOf("network")]).toEqual(["flights"]);
});

test.each(["handshake", "protocols", "certificates"])("%s knows nothing of packets", (crate) => {
  expect(dependenciesOf(crate)).toContain("flights");
  expect(dependenciesOf(crate)).not.toContain("network");
});

test("the simulator's module has no public-key cryptography", () => {
  const linked = dependenciesOf("bindings/simulator");
  expect(linked).toContain("handshake");
  for (const crate of ["algorithms", "mlkem", "host"]) expect(linked).not.toContain(crate);
});

test("the library has no import cycle, even of types", () => {
  const models = fileURLToPath(new URL("../../models", import.meta.url));
  const importsOf = (file) =>
    [...readFileSync(join(models, file), "utf8").matchAll(/from "(\.[^"]+\.ts)"/g)].map(
      ([, path]) => join(dirname(file), path),
    );
  const cleared = new Set();
  const visit = (file, trail) => {
    expect(trail, `${trail.join(" → ")} → ${file}`).not.toContain(file);
    if (cleared.has(file)) return;
    for (const imported of importsOf(file)) visit(imported, [...trail, file]);
    cleared.add(file);
  };
  for (const file of readdirSync(models, { recursive: true }))
    if (file.endsWith(".ts")) visit(file, []);
  expect(cleared).toContain(join("engine", "engine.ts"));
});

const NAME = `"(?:${[...PROTOCOLS, ...TRANSPORTS].join("|")})"`;
const NAME_TEST = new RegExp(
  [
    `(?:[=!]==|\\bcase|\\.(?:includes|has)\\()\\s*${NAME}`,
    `${NAME}\\s*[=!]==`,
    `${NAME}\\]\\.includes\\(`,
    // A capture's `carrier` is the wire format that the reader met, and no scenario's transport.
    `${NAME} in (?![\\w.]*carrier\\b)`,
  ].join("|"),
  "g",
);

test.each([
  'transport.kind === "quic"',
  'protocol !==\n  "tls13"',
  '"eap" === kind',
  'case "kemtls":',
  'carriers.includes("tcp")',
  '["tcp", "quic"].includes(kind)',
  '"quic" in transport',
])("%j is a test of a name", (code) => {
  expect(code).toMatch(NAME_TEST);
});

test("no file tests a protocol's or a transport's name: each asks the table", () => {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  // A migration describes a released format, which a new row must not change.
  const frozen = join("models", "scenario", "version.ts");
  const files = ["models", "web", "cli"]
    .flatMap((top) => readdirSync(join(root, top), { recursive: true }).map((it) => join(top, it)))
    .filter((file) => /\.tsx?$/.test(file));
  const tests = files.flatMap((file) =>
    (readFileSync(join(root, file), "utf8").match(NAME_TEST) ?? []).map((code) => ({ file, code })),
  );
  expect(tests).toEqual([{ file: frozen, code: '!== "quic"' }]);
});
