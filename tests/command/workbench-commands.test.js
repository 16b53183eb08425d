import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { describe, expect, test } from "vitest";
import { CHART_NAMES } from "../../models/stored/chart-request.ts";
import { commandInScratch, root } from "../support/cli.js";
import { describeWithPrograms } from "../support/programs.js";

const { folder, run, json, write } = commandInScratch();
const CHAIN = ["--chain", "ML-DSA-65,ML-DSA-65,ML-DSA-65"];
const NAMES = [
  '=HYPERLINK("x")',
  "[1] 100% & $5 #_{}~^\\input{nowhere}",
  "*\\end{tabular} %",
  "</text><script>alert(1)</script>",
  "São Paulo → 東京 🙂 | a\nb",
];
const awkward = write(
  "awkward.json",
  NAMES.map((name, index) => ({ name, network: { rttMs: 10 + index, lossPercent: 1 }, runs: 50 })),
);

describe("compare", () => {
  test("names scenarios after their files, and takes a baseline by name", () => {
    write("today.json", { keyExchange: "X25519" });
    write("hybrid.json", {});
    const { rows } = json("compare", "today.json", "hybrid.json", "--baseline", "hybrid");
    expect(rows.map((row) => row.slice(0, 2))).toEqual([
      ["today", "Key exchange: X25519"],
      ["hybrid", "Key exchange: X25519+ML-KEM-768"],
    ]);
    expect(rows.map((row) => Math.sign(row[3]))).toEqual([-1, 0]);
    expect(run("compare", "today.json", "hybrid.json", "-b", "hybird").stderr).toContain(
      'Did you mean "hybrid"?',
    );
  });

  test("opens a saved workspace with its baseline", () => {
    const file = join(root, "tests/fixtures/workspace-v1.json");
    const { pinned, baseline } = JSON.parse(readFileSync(file, "utf8"));
    const { rows, notes } = json("compare", file);
    expect(rows.map(([name]) => name)).toEqual(pinned.map(({ scenario }) => scenario.name));
    expect(notes[0]).toContain(pinned.find(({ id }) => id === baseline).scenario.name);
  });

  test("a name stays text in a spreadsheet", () => {
    expect(csvParse(run("compare", awkward, "-f", "csv").stdout)[0].Scenario).toBe(`'${NAMES[0]}`);
  });

  test("a scenario that cannot work gives status 1 and leaves the others", () => {
    const { status, stdout, stderr } = run(
      "compare",
      write("mixed.json", [{ name: "Good" }, { name: "Bad", keyExchange: "none" }]),
    );
    expect([status, stdout.includes("Good"), stderr.includes("Bad: keyExchange")]).toEqual([
      1,
      true,
      true,
    ]);
  });
});

test.each([
  ["sweep", [...CHAIN, "-x", "initcwnd=4:20:5", "-y", "rtt=10,100", "--metric", "roundTrips"]],
  ["advise", ["--network", "mobile", "--level", "5", "--maturity", "selected"]],
  ["compare", [awkward, "-b", "2", "--moment", "firstByteMs"]],
])("a table that %s exported makes itself again", (command, args) => {
  const table = json(command, ...args);
  expect(table.rows.length).toBeGreaterThan(1);
  expect(json(command, write("table.json", table))).toEqual(table);
});

test("a private key beside the certificates is in no export", () => {
  const pem = readFileSync(join(root, "tests/fixtures/example-chain.pem"), "utf8");
  const certificates = `-----BEGIN PRIVATE KEY-----\nU0VDUkVUU0VDUkVU\n-----END PRIVATE KEY-----\n${pem}`;
  const file = write("keyed.json", { server: { certificates } });
  const json = ["-f", "json"];
  for (const args of [
    ["compare", ...json],
    ["sweep", "-x", "rtt=1,2", ...json],
    ["advise", "--level", "5", ...json],
    ["check", "--max-ms", "999", ...json],
    ["chart", "bytes"],
  ]) {
    const { stdout } = run(...args, file);
    expect([stdout.includes("BEGIN CERTIFICATE"), stdout.includes("U0VDUkVU")]).toEqual([
      true,
      false,
    ]);
  }
});

test("chart draws each chart, with its units and its source", () => {
  // Who pays is drawn from the figures of the audience command, whose test draws it.
  for (const chart of CHART_NAMES.filter((name) => name !== "who-pays")) {
    expect(run("chart", chart, ...CHAIN, "--level", "5", "-o", "out.svg").status).toBe(0);
    const svg = readFileSync(join(folder, "out.svg"), "utf8");
    const source = JSON.parse(/<metadata>(.*)<\/metadata>/.exec(svg)[1].replaceAll("&#34;", '"'));
    expect(source).toMatchObject({
      version: 2,
      chart,
      scenarios: [{ server: { chain: CHAIN[1].split(",") } }],
    });
    expect(svg).toMatch(/\((ms|B)\)| ms</);
    expect(svg).not.toMatch(/NaN|undefined/);
  }
  expect(run("chart", "causes", awkward).stdout).not.toContain("<script");
  expect(run("chart", "ladder", "-o", "today.json").stderr).toContain("must end in .svg");
});

test("check tells a passed budget from a failed one, and both from bad input", () => {
  const fits = ["--max-extra-round-trips", "0"];
  const over = run("check", ...CHAIN, ...fits);
  expect(over.stdout).toMatch(/FAIL[\s\S]*over the initial window[\s\S]*initcwnd 11/);
  const others = [
    run("check", ...CHAIN, "--initcwnd", "11", ...fits),
    run("check", ...CHAIN),
    run("check", write("none.json", []), ...fits),
  ];
  expect([over, ...others].map(({ status }) => status)).toEqual([2, 0, 1, 1]);
});

const hasLatex = spawnSync("pdflatex", ["--version"]).status === 0;

describeWithPrograms("pdfLaTeX", () => {
  test.skipIf(!hasLatex)("compiles each command's table, whatever the names", () => {
    const tables = [
      ["compare", awkward],
      ["sweep", awkward, "-x", "rtt=2,10,100", "--runs", "20"],
      ["sweep", awkward, "-x", "loss=0:5:10", "--runs", "20"],
      ["sweep", "--matrix", "--auths", "ML-DSA-44,ML-KEM-768"],
      ["advise", "--level", "5", "--maturity", "candidate"],
      ["check", awkward, "--max-ms", "1"],
      ["sweep", "-x", "added", "-y", "rtt"],
    ].map((args) => run(...args, "--format", "latex").stdout);
    for (const table of tables) expect(table).toContain("\\toprule");
    write(
      "tables.tex",
      `\\documentclass{article}\\usepackage{booktabs,graphicx}\\begin{document}\n${tables.join("\\clearpage\n")}\\end{document}\n`,
    );
    const { status, stdout } = spawnSync(
      "pdflatex",
      ["-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", "tables.tex"],
      { cwd: folder, encoding: "utf8" },
    );
    expect(status, stdout).toBe(0);
    expect(stdout).toMatch(/Output written on tables.pdf \(\d{3} pages/);
    expect(readFileSync(join(folder, "tables.log"), "utf8")).not.toMatch(
      /Missing character|Overfull|Float too large/,
    );
  });
});
