// The Rust tests: test-rust.js REPORT. It writes there how many passed, and which did not run.
// A test says what it needs as `#[ignore = "needs OpenSSL and ../shared"]`.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, output, root } from "./lib/shell.js";
import { NATIVE_FEATURES, opensslPath, rustEnvironment } from "./lib/toolchain.js";

const openssl = opensslPath();
const available = { OpenSSL: openssl, "../shared": existsSync(join(root, "../shared")) };
const options = {
  env: { ...rustEnvironment(), ...(openssl && { OPENSSL: openssl }) },
  cwd: join(root, "wasm"),
};
const selection = ["--locked", "--features", NATIVE_FEATURES, ...testedCrates()];

// Not the examples: those that write type declarations have one name, and so one file.
const first = cargoTest("--tests") + cargoTest("--doc");
const ignored = [...first.matchAll(/^test (.+) \.\.\. ignored(?:, needs (.+))?$/gm)];
const canRun = ([, , needs]) => needs?.split(" and ").every((need) => available[need]);
const names = ignored.filter(canRun).map(([, name]) => name);
const second = names.length > 0 ? cargoTest("--tests", "--", "--ignored", "--exact", ...names) : "";
const report = {
  passed: [...`${first}${second}`.matchAll(/^test .+ \.\.\. ok$/gm)].length,
  skipped: ignored
    .filter((test) => !canRun(test))
    .map(([, name, needs]) => `${name} (needs ${needs})`),
};
writeFileSync(process.argv[2], JSON.stringify(report));

/** The others are tested through their modules, and would only be compiled here. */
function testedCrates() {
  const listing = output("cargo", ["metadata", "--no-deps", "--format-version=1"], options);
  const hasTests = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith(".rs"))
      .some((file) => /#\[test\]|```/.test(readFileSync(join(folder, file), "utf8")));
  return JSON.parse(listing ?? fail("cargo metadata failed."))
    .packages.filter((crate) => hasTests(dirname(crate.manifest_path)))
    .map(({ name }) => `--package=${name}`);
}

function cargoTest(...args) {
  const { status, stdout } = spawnSync("cargo", ["test", ...selection, ...args], {
    ...options,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 2 ** 28,
  });
  process.stdout.write(stdout);
  if (status !== 0) process.exit(status ?? 1);
  return stdout;
}
