// Compiles one module, and records what went into it.
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { writeDeclarations } from "./declarations.js";
import { fail, output, root, run } from "./shell.js";
import { rustEnvironment, TARGET } from "./toolchain.js";
import { writeModule } from "./wasm-glue.js";
import { recordInputs } from "./wasm-modules.js";

export function buildModule(module) {
  const env = rustEnvironment();
  const manifest = join(module.crate, "Cargo.toml");
  const [, crateName] = readFileSync(manifest, "utf8").match(/^name = "(.+)"/m);
  const { profile = "release" } = module;
  const built = join(env.CARGO_TARGET_DIR ?? join(root, "wasm/target"), TARGET, profile);
  const library = join(built, crateName.replaceAll("-", "_"));
  const stack = module.stackBytes ? [`-Clink-arg=-zstack-size=${module.stackBytes}`] : [];

  // The registry's folder has to exist before its path can be remapped.
  run("cargo", ["fetch", "--quiet", "--target", TARGET, "--manifest-path", manifest], { env });
  const flags = ["-Ctarget-feature=+simd128", ...pathRemappings(env)];
  const cargo = (command, ...args) =>
    run("cargo", [command, "--profile", profile, ...selectionOf(module), ...args], {
      env: { ...env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
    });

  cargo("rustc", "--lib", "--", ...stack);
  writeModule(module, `${library}.wasm`, env);
  const compiled = sourcesIn(`${library}.d`);
  if (module.declarations) {
    cargo("build", "--example", "declarations");
    const generator = join(built, "examples/declarations");
    writeDeclarations(`${generator}.wasm`, module.out, env);
    compiled.push(...sourcesIn(`${generator}.d`));
  }
  const crates = linkedCrates(module, env);
  const manifests = crates.flatMap(({ folder }) => (folder ? [join(folder, "Cargo.toml")] : []));
  const sources = compiled.filter((file) =>
    crates.some(({ folder }) => folder && file.startsWith(folder)),
  );
  recordInputs(
    module,
    [...sources, ...manifests],
    crates.map(({ name, version }) => `${name} ${version}`),
  );
}

/** The crates in a module. Those of this workspace have their `folder`. */
export function linkedCrates(module, env) {
  const listing = ["-e", "normal,no-proc-macro", "--prefix", "none"];
  const tree = output("cargo", ["tree", ...selectionOf(module), ...listing], { env });
  return (tree ?? fail("cargo tree failed.")).split("\n").map((line) => {
    const [, name, version, folder] = /^(\S+) v(\S+)(?: \(([^*].*?)\))?(?: \(\*\))?$/.exec(line);
    return { name, version, folder };
  });
}

function selectionOf({ crate, features = [] }) {
  const manifest = join(crate, "Cargo.toml");
  return ["--target", TARGET, "--manifest-path", manifest, "--features", features.join(",")];
}

/** The prerequisites in a Makefile rule that cargo wrote, where a backslash escapes a space. */
function sourcesIn(file) {
  const [, ...paths] = readFileSync(file, "utf8")
    .trim()
    .split(/(?<!\\) /);
  return paths.map((path) => path.replaceAll("\\ ", " "));
}

/** Keeps the builder's own paths out of the panic messages in a committed binary. */
function pathRemappings(env) {
  const sources = join(env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src");
  return readdirSync(sources).map((index) => `--remap-path-prefix=${join(sources, index)}=crates`);
}
