import { once } from "node:events";
import type { Command } from "commander";
import { type Capture, MAX_KEY_LOG_BYTES, readCapture } from "../../models/captures/capture.ts";
import {
  type Explanation,
  explainConnection,
  listConnections,
  slowestFirst,
} from "../../models/captures/explain.ts";
import { HYBRID, type Swap, swapped, USUAL_SWAPS } from "../../models/captures/swap.ts";
import {
  causesTable,
  connectionsTable,
  figuresTable,
  messagesTable,
  swapsTable,
  timesTable,
} from "../../models/captures/tables.ts";
import { replayText, verdictOf } from "../../models/captures/verdict.ts";
import { type Engine, load } from "../../models/engine/engine.ts";
import { InputError } from "../../models/input/errors.ts";
import { integer } from "../../models/scenario/fields.ts";
import { setField } from "../../models/scenario/paths.ts";
import { parseScenario, parseWith } from "../../models/scenario/scenario.ts";
import type { Table } from "../../models/tables/table.ts";
import { printableJson } from "../../models/wording/printable.ts";
import { CAPTURED_CAPTION, capturedLadder } from "../../web/charts/captured.ts";
import { standaloneSvg } from "../../web/charts/drawing.ts";
import { THEMES } from "../../web/charts/theme.ts";
import { nameOf, openStream, placed, readBytes, writeJson, writeText } from "../files.ts";
import { asList, asNumber, examples } from "../flags.ts";
import { withNamedFiles } from "../named-files.ts";
import {
  type FormatFlag,
  formatOption,
  printNotice,
  printTables,
  printVerdict,
  withProgress,
} from "../output.ts";

interface Flags extends FormatFlag {
  keys?: string;
  connection?: number;
  top: number;
  kex?: string;
  swap?: string[];
  schemes?: string;
  save?: string;
  ladder?: string;
}

const LADDER_WIDTH = 840;

export function define(command: Command): void {
  command
    .summary("why a captured handshake took as long as it did")
    .description(
      "Lists the TLS connections in a capture, explains the slowest, and replays it with other algorithms. As JSON it gives every connection's scenario and times.",
    )
    .argument("<capture>", "a pcap or pcapng file, gzipped or not; - reads standard input")
    .option("--keys <file>", "a key log, as SSLKEYLOGFILE has it, to see the certificates")
    .option("-c, --connection <number>", "explain this one in place of the slowest", asNumber)
    .option("--top <count>", "how many connections to list", asNumber, 10)
    .option("--kex <algorithm>", "replay it with this key exchange")
    .option("--swap <list>", "replay it with these keys, leaf first", asList)
    .option("--schemes <file>", "your own schemes, which those two may name: a JSON list")
    .option("--save <file>", "write its scenario, with --kex and --swap applied")
    .option("--ladder <file>", "draw its packets and causes as SVG")
    .addOption(formatOption())
    .addHelpText(
      "after",
      examples(
        "pqcost explain slow.pcap",
        "pqcost explain slow.pcapng --keys sslkeys.log -c 3 --swap ML-DSA-44 --ladder slow.svg",
        "pqcost explain slow.pcap --format json",
      ),
    )
    .action(run);
}

async function run(file: string, flags: Flags): Promise<void> {
  const top = parseWith(integer(1, 1e6), flags.top, "--top");
  const engine = await load();
  const capture = await open(file, flags.keys);
  capture.notices.forEach(printNotice);
  const number =
    flags.connection === undefined
      ? undefined
      : parseWith(integer(1, capture.count), flags.connection, "--connection");
  const swap = await swapOf(engine, flags);
  if (flags.format === "json" && !flags.save && !flags.ladder)
    return printItems(engine, capture, number, swap);

  const rows = await withProgress("Listing", (report) => listConnections(capture, report));
  const firstMs = rows[0]?.startMs ?? 0;
  rows.sort(slowestFirst);
  const index = number === undefined ? (rows[0]?.index ?? 0) : number - 1;
  const explanation = explainConnection(engine, capture, index);
  await writeFiles(engine, explanation, swap, flags);
  if (flags.format === "json") return printItems(engine, capture, number, swap);

  const { serverName, server, notices } = explanation;
  const which =
    capture.count > 1
      ? `Connection ${index + 1}${number === undefined ? ", the slowest," : ","} to`
      : "The connection to";
  const words = [verdictOf(explanation), replayText(explanation) ?? []].flat().join(" ");
  printVerdict(
    flags.format,
    `${which} ${serverName ?? server}`,
    words,
    ...notices.map((notice) => `  note: ${notice}`),
  );
  if (flags.format !== "text") notices.forEach(printNotice);
  const list =
    capture.count > 1 ? [connectionsTable(rows.slice(0, top), capture.count, firstMs)] : [];
  const own = [timesTable, causesTable, messagesTable, figuresTable].map((table) =>
    table(explanation),
  );
  const tables = [...list, ...own, ...swapTables(engine, explanation, swap)];
  printTables(
    tables.filter((table) => table.rows.length > 0),
    flags.format,
  );
}

async function swapOf(engine: Engine, { kex, swap, schemes }: Flags): Promise<Swap | undefined> {
  if ((kex ?? swap) === undefined) {
    if (schemes !== undefined) printNotice("--schemes has no effect without --kex or --swap.");
    return undefined;
  }
  const own = await withNamedFiles(engine, setField({}, "schemes", schemes), ".");
  return { keyExchange: kex, keys: swap, schemes: parseScenario(own).schemes };
}

async function open(file: string, keysFile: string | undefined): Promise<Capture> {
  const keys = keysFile === undefined ? undefined : await readBytes(keysFile, MAX_KEY_LOG_BYTES);
  const { pieces, once } = await openStream(file);
  try {
    return await withProgress("Reading", (report) =>
      readCapture(() => pieces(report), { keys, once }),
    );
  } catch (error) {
    if (!(error instanceof InputError) || error.field === nameOf(file)) throw error;
    throw error.field === "keys"
      ? new InputError(nameOf(keysFile ?? ""), error.reason)
      : placed(nameOf(file), error);
  }
}

function swapTables(engine: Engine, explanation: Explanation, swap: Swap | undefined): Table[] {
  const { scenario, replay } = explanation;
  if (!replay) return [];
  const isHybrid = replay.algorithms.keyExchange?.name === HYBRID;
  const swaps = swap ? [swap] : USUAL_SWAPS.filter(({ keys }) => keys || !isHybrid);
  return [
    swapsTable(
      explanation,
      [{}, ...swaps].map((one) => swapped(engine, scenario, one)),
    ),
  ];
}

async function writeFiles(
  engine: Engine,
  explanation: Explanation,
  swap: Swap | undefined,
  { save, ladder }: Flags,
): Promise<void> {
  const { scenario } = explanation;
  if (ladder !== undefined) {
    if (!/\.svg$/i.test(ladder)) throw new InputError("--ladder", "must end in .svg");
    const context = { width: LADDER_WIDTH, theme: THEMES.light };
    const draw = capturedLadder.bind(null, explanation);
    await writeText(
      ladder,
      standaloneSvg(draw, context, { source: scenario, caption: CAPTURED_CAPTION }),
    );
  }
  if (save !== undefined)
    await writeJson(save, swap ? swapped(engine, scenario, swap).scenario : scenario);
}

/** Each is written as it comes, so that a long list needs no more memory than one. */
async function printItems(
  engine: Engine,
  capture: Capture,
  number: number | undefined,
  swap: Swap | undefined,
): Promise<void> {
  const [first, end] = number === undefined ? [0, capture.count] : [number - 1, number];
  for (let index = first; index < end; index++) {
    const explanation = explainConnection(engine, capture, index);
    const { trace, data, replay, index: _, scenario, times, ...rest } = explanation;
    const other = swap && replay && swapped(engine, scenario, swap);
    const item = {
      scenario,
      times,
      number: index + 1,
      verdict: verdictOf(explanation),
      ...rest,
      causes: trace.causes,
      modelTimes: replay?.times ?? null,
      ...(other && { swapped: { scenario: other.scenario, times: other.result.times } }),
    };
    const text = `${index === first ? "[" : ","}\n${printableJson(item)}`;
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
  }
  console.log("\n]");
}
