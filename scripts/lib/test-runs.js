// Runs each test runner, and reads which tests passed and which did not run. A failure gives undefined.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./shell.js";
import { toolCache } from "./toolchain.js";
import { wasmModules } from "./wasm-modules.js";

const reports = mkdtempSync(join(tmpdir(), "pqcost-test-"));

/** They run beside whatever the caller does next, so their output is kept until it waits for them. */
export async function rustTests() {
  const [report, log] = ["rust.json", "rust.log"].map((name) => join(reports, name));
  const file = openSync(log, "w");
  const stdio = ["ignore", file, file];
  const child = spawn(process.execPath, ["scripts/test-rust.js", report], { cwd: root, stdio });
  const [status] = await once(child, "exit");
  process.stdout.write(readFileSync(log));
  return status === 0 ? JSON.parse(readFileSync(report, "utf8")) : undefined;
}

export function vitestTests(env) {
  const report = join(reports, "vitest.json");
  const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${report}`];
  const args = ["node_modules/vitest/vitest.mjs", "run", ...reporters];
  const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: "inherit", env });
  if (status !== 0) return undefined;
  const tests = JSON.parse(readFileSync(report, "utf8")).testResults.flatMap(
    (file) => file.assertionResults,
  );
  const skipped = tests.filter(({ status }) => status !== "passed");
  return {
    passed: tests.length - skipped.length,
    skipped: skipped.map(({ ancestorTitles, title }) => [...ancestorTitles, title].join(" > ")),
  };
}

/** The modules whose present bytes have not passed their slow known answers on this machine. */
export function slowModules() {
  const folder = join(toolCache, "slow-tests");
  const stampOf = ({ out }) => {
    const bytes = readFileSync(join(out, "bindings_bg.wasm"));
    return join(folder, createHash("sha256").update(bytes).digest("hex"));
  };
  const untested = wasmModules().filter((module) => !existsSync(stampOf(module)));
  return {
    untested: untested.map(({ name }) => name),
    markTested() {
      mkdirSync(folder, { recursive: true });
      for (const module of untested) writeFileSync(stampOf(module), module.name);
    },
  };
}
