import { expect, test } from "vitest";
import { load, loadCaptures } from "../../models/index.ts";
import { capturedLadder } from "../../web/charts/captured.ts";
import { standaloneSvg } from "../../web/charts/drawing.ts";
import { LIGHT } from "../../web/charts/theme.ts";
import { captureFile } from "../support/captures.js";

const engine = await load();
const { explainConnection, readCapture } = await loadCaptures();

/** What is written along each burst of packets, from the top. */
async function burstsIn(name, keys) {
  const capture = await readCapture(captureFile(`${name}.client.pcap`), { keys });
  const explanation = explainConnection(engine, capture, 0);
  capture.close();
  const draw = (context) => capturedLadder(explanation, context);
  const svg = standaloneSvg(draw, { width: 900, theme: LIGHT });
  return [...svg.matchAll(/rotate[^>]*>([^<(]*)/g)].map(([, text]) => text.trim());
}

test("a flight is named where it begins, with or without a ChangeCipherSpec before it", async () => {
  expect((await burstsIn("tls12")).slice(4, 6)).toEqual([
    "ClientKeyExchange, Finished",
    "NewSessionTicket, Finished",
  ]);
  for (const name of ["nagle", "amplification"]) {
    expect(await burstsIn(name, captureFile(`${name}.keys`))).toContain("Finished, Request");
  }
});

test("tickets are not called the response", async () => {
  expect((await burstsIn("nagle")).slice(-2)).toEqual(["Other data", "Response"]);
  // This server sends a ticket, and never answers.
  expect((await burstsIn("early", captureFile("early.keys"))).at(-1)).toBe("Other data");
});
