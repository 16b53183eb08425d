import { defineConfig } from "vitest/config";

const ALL = ["tests/**/*.test.js"];
const APART = [
  // These need modules that nothing has loaded yet.
  "tests/engine/{certificates,common-module}.test.js",
  // These start servers and browsers of their own, unless they are skipped.
  ...(process.env.PQCOST_ALL ? ["tests/browser/*.test.js", "tests/project/install.test.js"] : []),
];

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    // The property tests make many short-lived results, which the default collects too often.
    execArgv: ["--max-semi-space-size=64"],
    // No test is of speed, so each limit is only there to end one that hangs.
    testTimeout: 240_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
    projects: [
      // A worker keeps the library from one file to the next, loaded and optimised.
      { extends: true, test: { name: "shared", include: ALL, exclude: APART, isolate: false } },
      { extends: true, test: { name: "apart", include: APART } },
    ],
  },
});
