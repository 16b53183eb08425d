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
  resolve: { mainFields: ["module", "main"] },
  external: ownImports,
};
const output = { dir: "dist/lib", chunkFileNames: "chunks/[name]-[hash].js" };

await build({ ...shared, input: { index: "models/index.ts" }, platform: "neutral", output });
await build({
  ...shared,
  input: { cli: "cli/main.ts", helper: "cli/helper.ts" },
  platform: "node",
  output,
});
// The PDF library's build for Node reads files that lie beside it, and that for browsers holds them.
await build({
  ...shared,
  input: { paper: "cli/paper.ts" },
  platform: "browser",
  moduleTypes: { ".ttf": "base64" },
  output,
});
