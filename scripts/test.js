// The tests: test.js [--all]. Each one that does not run is counted and named at the end.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { fail, node, output, root } from "./lib/shell.js";
import { rustTests, slowModules, vitestTests } from "./lib/test-runs.js";
import { opensslPath } from "./lib/toolchain.js";

const { all } = parseArgs({ options: { all: { type: "boolean" } } }).values;
const hasCargo = output("cargo", ["--version"]) !== undefined;
const hasShared = existsSync(join(root, "../shared"));
const openssl = opensslPath();

node("scripts/build-wasm.js", ...(hasCargo ? [] : ["--check"]));
// Neither runner keeps every core busy by itself.
const rustRun = hasCargo
  ? rustTests()
  : { passed: 0, skipped: ["all of the Rust tests (needs cargo)"] };
node("scripts/build.js");

const slow = all ? slowModules() : undefined;
// A browser that has to share its core is slow, so those tests wait.
if (all) await rustRun;
const vitest = vitestTests({
  ...process.env,
  ...(openssl && { OPENSSL: openssl }),
  ...(all && { PQCOST_ALL: "1", PQCOST_SLOW: slow.untested.join(",") }),
  PQCOST_SITE: join(root, "dist/site"),
});
const rust = (await rustRun) ?? fail("The Rust tests failed.");
if (!vitest) fail("Vitest's tests failed.");
if (hasShared) slow?.markTested();

const skipped = [...rust.skipped, ...vitest.skipped];
for (const name of skipped) console.log(`Skipped: ${name}`);
if (!all) console.log('"npm run test:all" adds those marked (slow) and (outside programs).');
console.log(`${rust.passed + vitest.passed} passed, 0 failed, ${skipped.length} skipped`);

// Other people's files are not ours to ship, and a slow test passed before on the very same module.
const isExcused = (name) => (name.includes("../shared") && !hasShared) || name.endsWith("(slow)");
if (all && process.env.CI && !skipped.every(isExcused)) fail("CI may not skip tests.");
