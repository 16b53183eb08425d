// The simulator's WASM module: one call, whose types are generated from wasm/simulator/src/calls.rs.
// A page starts with the common module, and the whole one takes its place when it is needed.
import { loadInPassing } from "#simulator";
import type { Answer, HandshakeSpec, Refusal, Request } from "#types/simulator";
import type * as Common from "#wasm/simulator-common";
import type { Timer } from "../devices/timer.ts";
import { InputError, messageOf } from "../input/errors.ts";
import type { Side } from "../result/network.ts";
import { StillLoading } from "./on-demand.ts";

export type Timers = Record<Side, Timer>;

type Call = Request extends infer One ? (One extends unknown ? keyof One : never) : never;
type Of<Union, Name extends Call> = Extract<Union, Record<Name, unknown>>[Name];

/**
 * Turns each field that the core does not know into `never`, at any depth. TypeScript alone lets
 * such a field through unless it stands in a literal, and the core would refuse it.
 */
export type Exact<Given, Known> = unknown extends Known
  ? Given
  : Given extends readonly (infer Item)[]
    ? Exact<Item, Extract<Known, unknown[]>[number]>[]
    : Given extends object
      ? { [Key in keyof Given]: ExactField<Given[Key], Key, Known> }
      : Given;

type ExactField<Given, Key, Known> = [FieldOf<Known, Key>] extends [never]
  ? never
  : Exact<Given, FieldOf<Known, Key>>;

type FieldOf<Known, Key> = Known extends unknown
  ? Key extends keyof Known
    ? Known[Key]
    : never
  : never;

/** A handshake that the core holds, and the operations that each end's device has to time. */
export interface Planned {
  slot: number;
  operations: Of<Answer, "plan">;
  counterparts: boolean;
}

/** A slider or a sweep mostly changes the link, so the last few handshakes are kept. */
const SLOTS = 8;
const planned = new Map<string, Planned>();

type Module = Pick<typeof Common, "ask" | "__wbg_reset_state"> & {
  instantiate(): Promise<unknown>;
};
type RareCode = typeof import("./rare.ts");

let wasm: Module | undefined;
let rare: RareCode | undefined;

export async function loadCommonCore(common: Module): Promise<void> {
  if (rare) return;
  await common.instantiate().catch(failedToLoad);
  wasm ??= common;
}

export async function loadWholeCore(): Promise<void> {
  if (rare) return;
  const code = await import("./rare.ts").catch(failedToLoad);
  await code.wasm.instantiate().catch(failedToLoad);
  if (!rare) planned.clear();
  [rare, wasm] = [code, code.wasm];
}

function failedToLoad(cause: unknown): never {
  throw new Error(`The simulator could not be loaded: ${messageOf(cause)}`, { cause });
}

/** The code that comes with the whole module. */
export function rareCode(): RareCode {
  if (rare) return rare;
  throw new StillLoading("The rest of the simulator is still loading.", loadWholeCore);
}

/** `given` is the request's bulk data, and `numbers` that which the answer points into. */
export function ask<Name extends Call, Given extends Of<Request, Name>>(
  name: Name,
  request: Given & NoInfer<Exact<Given, Of<Request, Name>>>,
  given?: Float64Array,
): { answer: Of<Answer, Name>; numbers: Float64Array } {
  // Only the check of a scenario's certificates can come before the engine.
  wasm ??= loadInPassing();
  if (!wasm) throw new StillLoading("Certificates can be read only after load().", loadWholeCore);
  try {
    const [json, numbers] = wasm.ask(requestJson({ [name]: request }), given);
    return { answer: JSON.parse(json)[name], numbers };
  } catch (thrown) {
    if (typeof thrown === "string") throw refusalOf(thrown);
    // After a trap the module's memory cannot be trusted.
    wasm.__wbg_reset_state();
    planned.clear();
    // The common module traps at what it lacks. A true fault traps again in the whole one.
    rareCode();
    const message = `The simulator stopped (${messageOf(thrown)}). It has been restarted, so other scenarios still work.`;
    throw new Error(message, { cause: thrown });
  }
}

/** Has the core plan a handshake, unless it still holds the one with this key. */
export function plan(key: string, specOf: () => HandshakeSpec, counterparts: boolean): Planned {
  const known = planned.get(key);
  if (known && (known.counterparts || !counterparts)) return known;
  const [oldestKey = key] = planned.keys();
  const replaced = known || planned.size < SLOTS ? key : oldestKey;
  const slot = planned.get(replaced)?.slot ?? planned.size;
  const operations = ask("plan", { slot, spec: specOf(), counterparts }).answer;
  const fresh = { slot, operations, counterparts };
  planned.delete(replaced);
  planned.set(key, fresh);
  return fresh;
}

/** Half a surrogate pair, which JSON escapes and Rust's text cannot hold, becomes U+FFFD. */
export function requestJson(request: object): string {
  return JSON.stringify(request).replace(/(\\\\)|\\ud[89a-f]../g, (_, slash) => slash ?? "\ufffd");
}

/** A module refuses input by throwing the field and the reason as JSON. */
export function refusalOf(json: string): InputError {
  const { field, reason }: Refusal = JSON.parse(json);
  return new InputError(field, reason);
}
