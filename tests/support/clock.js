import { afterAll, beforeAll } from "vitest";

const SPEED = 20;

/** A real handshake times its operations for about a second. With this clock that is soon over. */
export function hurryTheClock() {
  const now = performance.now.bind(performance);
  beforeAll(() => {
    performance.now = () => SPEED * now();
  });
  afterAll(() => {
    delete performance.now;
  });
}
