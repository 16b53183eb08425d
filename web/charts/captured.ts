import type { Explanation } from "../../models/captures/explain.ts";
import type { ChartContext, Drawing } from "./drawing.ts";
import { ladderChart } from "./ladder.ts";

export const CAPTURED_CAPTION =
  "The packets are measured. Their times at the far end, and the causes, are inferred.";

/** It may stand before a flight in the same packet, which is then still named for the flight. */
const CHANGE_CIPHER_SPEC_BYTES = 6;

/** A captured connection, drawn as a simulated one is. */
export function capturedLadder(
  { trace, flights, data }: Explanation,
  context: ChartContext,
): Drawing {
  const ends = { client: 0, server: 0 };
  const named = flights.map(({ side, offset, bytes, messages }) => {
    const start = Math.max(ends[side], offset - CHANGE_CIPHER_SPEC_BYTES);
    ends[side] = offset + bytes;
    const names = messages.map(({ name }) => name);
    return { side, offset: start, bytes: ends[side] - start, messages: names };
  });
  const packets = trace.packets.filter(
    ({ sentMs }) => sentMs < (trace.times.lastByteMs ?? Number.POSITIVE_INFINITY),
  );
  const ladder = {
    title: "The captured packets",
    trace: { ...trace, packets },
    flights: named,
    client: { data: data.client },
    server: { data: data.server },
    // Tickets, frames and alerts look alike from outside.
    otherName: "Other data",
  };
  return ladderChart(ladder, context);
}
