// Bundles the library and the command. Only the WASM modules stay outside: one bundle starts faster
// than many packages, and valibot is a dependency for its types alone.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { root } from "./lib/shell.js";

// Our own "#" imports stay outside, but for plain data. Those of a package mean nothing once it is bundled.
const { imports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const ownImports = Object.keys(imports)
  .filter((name) => name !== "#tables")
  .map((name) => new RegExp(`^${name.replace("*", ".+")}$`));

const shared = {
  cwd: root,
  resolve: {
    mainFields: ["module", "main"],
    // Outside a browser the first brings 250 KB of tables for encodings that we never read.
    alias: { "@exodus/bytes/encoding-browser.js": "@exodus/bytes/encoding-lite.js" },
  },
  external: ownImports,
};
const output = { dir: "dist/lib", chunkFileNames: "chunks/[name]-[hash].js" };

await build({ ...shared, input: { index: "models/index.ts" }, platform: "neutral", output });
// Each file costs a start a third of a millisecond, so what nearly every command needs is in two.
const groups = [
  { name: "engine", test: /models.engine.(engine|rare)\.ts/, priority: 1 },
  { name: "command", test: /cli.(scenario-input|pool|unused-flags)\.ts/ },
];
// One build each, or a helper's thread would load the command with what the two share.
for (const input of [{ cli: "cli/main.ts" }, { helper: "cli/helper.ts" }]) {
  await build({
    ...shared,
    input,
    platform: "node",
    output: { ...output, codeSplitting: { groups } },
  });
}
// The PDF library's build for Node reads files that lie beside it, and that for browsers holds them.
await build({
  ...shared,
  input: { paper: "cli/paper.ts" },
  platform: "browser",
  moduleTypes: { ".ttf": "base64" },
  output,
});
