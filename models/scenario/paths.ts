import { InputError } from "../input/errors.ts";
import { isObject } from "./fields.ts";
import type { Scenario } from "./scenario.ts";

/** The value at a path such as `network.rttMs` or `server.chain[0]`. */
export function getField(scenario: Scenario, path: string): unknown {
  return keysOf(path).reduce<unknown>(
    (value, key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    scenario,
  );
}

/** A copy with one field set, or removed if `value` is undefined. All else is shared. */
export function setField<Whole extends Scenario>(
  scenario: Whole,
  path: string,
  value: unknown,
): Whole {
  return replaced(scenario, keysOf(path), value, path) as Whole;
}

/** A copy with a remedy's changes made. */
export function withChanges(
  scenario: Scenario,
  changes: { field: string; value: unknown }[],
): Scenario {
  return changes.reduce((changed, { field, value }) => setField(changed, field, value), scenario);
}

function replaced(
  holder: unknown,
  [key, ...rest]: string[],
  value: unknown,
  path: string,
): unknown {
  if (key === undefined) return value;
  if (Array.isArray(holder)) {
    const index = Number(key);
    if (!Number.isInteger(index) || index < 0 || index > holder.length) {
      throw new InputError(path, `the list has only ${holder.length} items`);
    }
    const item = replaced(holder[index], rest, value, path);
    return item === undefined ? holder.toSpliced(index, 1) : holder.toSpliced(index, 1, item);
  }
  const { [key]: old, ...others } = isObject(holder) ? holder : {};
  const child = replaced(old, rest, value, path);
  return child === undefined ? others : { ...(isObject(holder) && holder), [key]: child };
}

function keysOf(path: string): string[] {
  return path.replaceAll("]", "").split(/[.[]/);
}
