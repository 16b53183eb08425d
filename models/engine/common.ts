// How a page loads the simulator: the common module first, and the whole one when it is needed.
import * as wasm from "#wasm/simulator-common";
import { protocolOf, transportOf } from "../scenario/protocols.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { loadCommonCore } from "./core.ts";
import { type Engine, engine, load } from "./engine.ts";
import { StillLoading } from "./on-demand.ts";

/**
 * Loads what these scenarios are likely to need. A call that needs more throws `StillLoading`, so
 * make each inside `withModules`. Work that would be slow to start again should use `load` instead.
 */
export async function loadFor(...scenarios: Scenario[]): Promise<Engine> {
  if (scenarios.some(isPlainlyRare)) return load();
  await loadCommonCore(wasm);
  return engine;
}

/** Checks scenarios that come from outside. Any certificates in them have to wait for their module. */
export async function checking<Value>(scenarios: unknown[], check: () => Value): Promise<Value> {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof StillLoading)) throw error;
    await loadFor(...(scenarios as Scenario[]));
    return check();
  }
}

/** This only saves a download. The common module itself knows what it lacks. */
function isPlainlyRare(scenario: Scenario): boolean {
  const { tls, legacy } = protocolOf(scenario ?? {});
  return !tls || legacy || !transportOf(scenario ?? {}).streamSocket;
}
