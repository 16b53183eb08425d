import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "./shell.js";
import { wasmBindgen } from "./toolchain.js";

const HEADER = '// Generated from the Rust tables by "npm run build:wasm". Do not edit.\n';

/**
 * Writes the TypeScript types of a module's calls, and its tables if it has any. Their generator is
 * WASM too, so that it is linked from the very crates that the module was, and nothing is compiled twice.
 */
export function writeDeclarations(generator, out, env) {
  const folder = mkdtempSync(join(tmpdir(), "pqcost-declarations-"));
  try {
    run(wasmBindgen(env), [generator, "--target", "nodejs", "--out-dir", folder]);
    const made = createRequire(import.meta.url)(join(folder, "declarations.js"));
    writeFileSync(join(out, "types.d.ts"), made.declarations());
    if (made.tables) writeTables(JSON.parse(made.tables()), out);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** JSON is also a literal type, from which TypeScript can tell each name and each field's values. */
function writeTables(tables, out) {
  const constants = (declare) =>
    Object.entries(tables).map(
      ([name, rows]) => `export ${declare(name, JSON.stringify(rows, null, 2))};\n`,
    );
  const values = constants((name, json) => `const ${name} = ${json}`);
  const types = constants((name, json) => `declare const ${name}: ${json}`);
  writeFileSync(join(out, "tables.js"), HEADER + values.join(""));
  writeFileSync(join(out, "tables.d.ts"), HEADER + types.join(""));
}
