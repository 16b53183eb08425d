// The WASM modules, and whether each is still the build of its own inputs.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { root } from "./shell.js";

const BUILD_SCRIPTS = ["scripts/lib/wasm-build.js", "scripts/lib/wasm-glue.js"];

/** Every module that a `modules.json` under wasm/bindings declares. */
export function wasmModules() {
  const bindings = join(root, "wasm/bindings");
  return readdirSync(bindings)
    .map((folder) => join(bindings, folder))
    .filter((crate) => existsSync(join(crate, "modules.json")))
    .flatMap((crate) => {
      const declared = JSON.parse(readFileSync(join(crate, "modules.json"), "utf8"));
      const names = Object.keys(declared);
      // The builds of one crate share their JavaScript, in the folder with the crate's name.
      // Those that import JavaScript cannot, and say so.
      const shares = names.length > 1 && !names.some((name) => declared[name].ownGlue);
      const shared = shares && { names, out: join(root, "wasm/pkg", basename(crate)) };
      return names.map((name) => ({
        name,
        crate,
        out: join(root, "wasm/pkg", name),
        shared,
        ...declared[name],
      }));
    });
}

const inputsFile = (module) => join(module.out, "inputs.json");

/** Needs no cargo, so that a user with only Node can tell that the committed build is current. */
export function isStale(module) {
  if (!existsSync(inputsFile(module))) return true;
  const { sha256, files, crates } = JSON.parse(readFileSync(inputsFile(module), "utf8"));
  return sha256 !== hashOf(module, files, crates);
}

/**
 * Keeps what a build read: the files that rustc compiled, and the crates as "name version". A new
 * input can come in only through an edit of one of these.
 */
export function recordInputs(module, compiled, linked) {
  const inRoot = compiled.map((file) => relative(root, file).replaceAll("\\", "/"));
  const files = [...new Set([...inRoot, ...BUILD_SCRIPTS])].sort();
  const crates = [...new Set(linked)].sort();
  const inputs = { sha256: hashOf(module, files, crates), files, crates };
  writeFileSync(inputsFile(module), `${JSON.stringify(inputs, null, 1)}\n`);
}

function hashOf({ crate, out, shared, ...settings }, files, crates) {
  const hash = createHash("sha256").update(JSON.stringify([settings, shared.names]));
  for (const path of files) {
    hash.update(`${path}\0`).update(existsSync(join(root, path)) ? read(path) : "");
  }
  const locked = read("wasm/Cargo.lock");
  for (const [name, version] of crates.map((text) => text.split(" "))) {
    hash.update(String(locked.includes(`name = "${name}"\nversion = "${version}"`)));
  }
  // Of the workspace's manifest: the profiles that it is built with, and the lines about these crates.
  const manifest = read("wasm/Cargo.toml");
  const names = new Set(crates.map((text) => text.split(" ")[0]));
  const lines = manifest.split("\n").filter((line) => names.has(line.split(/[ .]/)[0]));
  for (const name of new Set(["release", settings.profile ?? "release"])) {
    hash.update(new RegExp(`^\\[profile\\.${name}\\]$[^[#]*`, "m").exec(manifest)[0].trim());
  }
  return hash.update(lines.join("\n")).digest("hex");
}

function read(path) {
  return readFileSync(join(root, path), "utf8");
}
