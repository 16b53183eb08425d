// Tells a spreadsheet's data from what people put around it.
import { range } from "d3-array";
import { unitNamed } from "./numbers.ts";
import { type Sheet, wordsOf } from "./sheet.ts";

export interface DataRows extends Sheet {
  /** Also counts the rows of totals, averages and the like, which it does not visit. */
  scan(visit: (cells: string[], row: number) => void): { summaries: number };
}

const STATISTIC = String.raw`average|avg|mean|median|min(imum)?|max(imum)?|count|p\d\d|st(d|andard)?[ ._]?dev(iation)?|mittelwert|moyenne`;
const TOTAL = "(grand |sub)?totals?|sum|summe|gesamt";
const summary = (words: string): RegExp =>
  new RegExp(`^\\s*(?<before>\\S+ )??(${words})\\.?( \\(\\w+\\)|(?<after> \\S+?))?:?\\s*$`, "i");
/** Words that may stand beside a summary's name, as those of the table's header may. */
const QUALIFIER = new RegExp(
  `^(${STATISTIC}|${TOTAL}|overall|all|weighted|sample|time|value|result|rows|runs|ergebnis)$`,
);
/** Far quicker than the two below, and rules out nearly every cell. */
const HAS_A_NAME = new RegExp(`${STATISTIC}|${TOTAL}`, "i");
const ANY_SUMMARY = summary(`${STATISTIC}|${TOTAL}`);
const ONLY_STATISTIC = summary(STATISTIC);

/** The sheet without its rows of summaries, and with each merged cell in all of its rows. */
export function dataRows(sheet: Sheet): DataRows {
  const isSummary = summaryTest(sheet);
  const data = sheet.preview.filter((cells) => !isSummary(cells));
  const merged = sheet.format === "csv" ? mergedColumns(data) : [];
  const filler = (): ((cells: string[]) => string[]) => {
    let above: string[] = [];
    return (cells) => {
      if (merged.length === 0) return cells;
      const filled = [...cells];
      for (const index of merged) if (!filled[index]?.trim()) filled[index] = above[index] ?? "";
      above = filled;
      return filled;
    };
  };
  const repeats = merged.map(
    (index) => `An empty cell in "${sheet.columns[index]}" is read as the cell above it.`,
  );
  return {
    ...sheet,
    preview: data.map(filler()),
    notes: [...(sheet.notes ?? []), ...repeats],
    scan(visit) {
      const fill = filler();
      let summaries = 0;
      sheet.scan((cells, row) => {
        if (isSummary(cells)) summaries++;
        else visit(fill(cells), row);
      });
      return { summaries };
    },
  };
}

function summaryTest({ format, columns, preview }: Sheet): (cells: string[]) => boolean {
  if (format !== "csv") return () => false;
  const rowsWhere = (index: number, pattern: RegExp): number =>
    preview.filter((cells) => pattern.test(cells[index] ?? "")).length;
  const inHeader = new Set(columns.flatMap((column) => wordsOf(column).split(" ")));
  const qualifies = (word: string): boolean =>
    wordsOf(word)
      .split(" ")
      .every((part) => !part || QUALIFIER.test(part) || inHeader.has(part) || unitNamed(part));
  const tests = range(columns.length)
    // A column that is mostly empty holds notes beside the data, such as one cell with its average.
    .filter((index) => index === 0 || rowsWhere(index, /\S/) > preview.length / 2)
    // A summary is named at the left of its figures, and not in every row.
    .filter((index) => index < Math.min(3, columns.length - 1))
    .filter((index) => rowsWhere(index, ANY_SUMMARY) < preview.length)
    .map((index) => {
      // Among other words, a "total" that comes again and again labels a series.
      const isLabel = rowsWhere(index, /^\s*total\s*$/i) > 1 && rowsWhere(index, /^\s*\d/) === 0;
      return { index, pattern: isLabel ? ONLY_STATISTIC : ANY_SUMMARY };
    });
  // Excel names a subtotal after its group, as in "X25519 Average". "Total Play" is a network's name.
  const names = new Set(preview.flatMap((cells) => tests.map(({ index }) => cells[index]?.trim())));
  let above: string[] = [];
  const isNamed = (cell: string, { index, pattern }: (typeof tests)[number]): boolean => {
    const isGroup = (word: string): boolean => names.has(word) || above[index]?.trim() === word;
    const words = pattern.exec(cell)?.groups;
    return (
      !!words && Object.values(words).every((word = "") => qualifies(word) || isGroup(word.trim()))
    );
  };
  return (cells) => {
    for (const test of tests) {
      const cell = cells[test.index] ?? "";
      if (HAS_A_NAME.test(cell) && isNamed(cell, test)) return true;
    }
    above = cells;
    return false;
  };
}

/** Merged cells are saved as a value with empty cells below it, at the left of a full column. */
function mergedColumns(rows: string[][]): number[] {
  const filledIn = (index: number): number => rows.filter((cells) => cells[index]?.trim()).length;
  const [first = []] = rows;
  const isOutermost = (index: number): boolean =>
    range(index).every((left) => filledIn(left) < rows.length || isSerial(rows, left));
  return range(first.length).filter(
    (index) =>
      first[index]?.trim() &&
      filledIn(index) <= rows.length / 2 &&
      isOutermost(index) &&
      range(index + 1, first.length).some((right) => filledIn(right) > rows.length / 2),
  );
}

function isSerial(rows: string[][], index: number): boolean {
  return rows.every((cells) => /^\s*\d+\s*$/.test(cells[index] ?? ""));
}
