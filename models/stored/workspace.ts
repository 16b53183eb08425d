import * as v from "valibot";
import { InputError } from "../input/errors.ts";
import type { OwnScheme } from "../scenario/algorithm.ts";
import { type DeviceProfile, deviceProfileSchema } from "../scenario/device.ts";
import { choice, group, list, text } from "../scenario/fields.ts";
import { parseWith, type Scenario } from "../scenario/scenario.ts";
import { adoptSchemes, mergeSchemes, schemesSchema } from "../scenario/schemes.ts";
import { FORMAT_VERSION, heldIn, versionSchema } from "../scenario/version.ts";
import { MOMENTS, type Moment } from "../sweep/metrics.ts";
import { cleanScenario } from "./url-fragment.ts";

const MAX_PINNED = 500;
const MAX_DEVICES = 100;
const MAX_NAME_LENGTH = 200;

export interface Pinned {
  /** Stays the same through renaming and reordering. */
  id: string;
  scenario: Scenario & { name: string };
}

/** What a user keeps. Its JSON is both the file and what the browser stores. */
export interface Workspace {
  version: typeof FORMAT_VERSION;
  pinned: Pinned[];
  /** The id of the scenario that the others are held against. Without it, the first. */
  baseline?: string;
  /** The time of which the comparison speaks. */
  moment?: Moment;
  devices: DeviceProfile[];
  /** The user's own schemes. A scenario carries those that it uses, so that its link is whole. */
  schemes?: OwnScheme[];
}

export const EMPTY_WORKSPACE: Workspace = { version: FORMAT_VERSION, pinned: [], devices: [] };

const workspaceSchema = group({
  version: v.optional(versionSchema, FORMAT_VERSION),
  pinned: list(group({ id: text(100), scenario: v.unknown() }), 0, MAX_PINNED),
  baseline: v.optional(text(100)),
  moment: v.optional(choice(MOMENTS)),
  devices: v.optional(list(deviceProfileSchema, 0, MAX_DEVICES), () => []),
  schemes: v.optional(schemesSchema),
});

/** Throws an {@link InputError} that names the field. */
export function parseWorkspace(input: unknown): Workspace {
  const { version, pinned, baseline, moment, devices, schemes } = parseWith(
    workspaceSchema,
    input,
    "the workspace",
  );
  let workspace = {
    ...EMPTY_WORKSPACE,
    ...(moment && { moment }),
    devices,
    ...(schemes && { schemes }),
  };
  for (const [index, { id, scenario }] of pinned.entries()) {
    if (workspace.pinned.some((other) => other.id === id)) {
      throw new InputError(`pinned[${index}].id`, "is that of an earlier scenario");
    }
    const entry = {
      id,
      scenario: named(workspace, scenarioAt(index, heldIn(version, scenario), schemes)),
    };
    workspace = { ...workspace, pinned: [...workspace.pinned, entry] };
  }
  return baseline === undefined ? workspace : withBaseline(workspace, baseline);
}

export function formatWorkspace(workspace: Workspace): string {
  return `${JSON.stringify(workspace, null, 2)}\n`;
}

export function baselineOf({ pinned, baseline }: Workspace): Pinned | undefined {
  return pinned.find(({ id }) => id === baseline) ?? pinned[0];
}

/** Adds a scenario, at the end unless `index` is given. A name that is taken gets a number. */
export function pin(workspace: Workspace, scenario: Scenario, index = MAX_PINNED): Workspace {
  if (workspace.pinned.length >= MAX_PINNED) {
    throw new InputError("", `The workspace is at its limit of ${MAX_PINNED} scenarios.`);
  }
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const entry = { id, scenario: named(workspace, cleanScenario(scenario)) };
  return { ...workspace, pinned: workspace.pinned.toSpliced(index, 0, entry) };
}

export function unpin(workspace: Workspace, id: string): Workspace {
  return { ...workspace, pinned: workspace.pinned.filter((entry) => entry.id !== id) };
}

/** Puts another scenario in a pinned one's place, as when it is renamed. */
export function replacePinned(workspace: Workspace, id: string, scenario: Scenario): Workspace {
  const entry = { id, scenario: named(unpin(workspace, id), cleanScenario(scenario)) };
  return { ...workspace, pinned: workspace.pinned.map((old) => (old.id === id ? entry : old)) };
}

export function movePinned(workspace: Workspace, id: string, index: number): Workspace {
  const moved = workspace.pinned.filter((entry) => entry.id === id);
  const others = unpin(workspace, id).pinned;
  return { ...workspace, pinned: others.toSpliced(Math.max(0, index), 0, ...moved) };
}

export function withBaseline(workspace: Workspace, id: string): Workspace {
  return { ...workspace, baseline: id };
}

/**
 * All of both. Where they differ on a scenario or a device, both forms are kept. The baseline and
 * the moment are the second's, where it has chosen them.
 */
export function mergeWorkspaces(first: Workspace, second: Workspace): Workspace {
  const { devices } = second.devices.reduce(besideOtherDevices, first);
  const schemes = mergeSchemes([...(first.schemes ?? []), ...(second.schemes ?? [])]);
  const kept = { devices, ...(schemes.length > 0 && { schemes }) };
  if (first.pinned.length === 0) return { ...first, ...second, ...kept };
  const known = new Map(first.pinned.map(({ id, scenario }) => [JSON.stringify(scenario), id]));
  let merged = { ...first, ...(second.moment && { moment: second.moment }), ...kept };
  for (const { id, scenario } of second.pinned) {
    const twin = known.get(JSON.stringify(scenario));
    if (twin === undefined) merged = pin(merged, scenario);
    if (id === second.baseline) merged.baseline = twin ?? merged.pinned.at(-1)?.id;
  }
  return merged;
}

/** Adds a scheme, in place of any of the same name. */
export function withScheme<Holder extends Pick<Workspace, "schemes">>(
  holder: Holder,
  scheme: OwnScheme,
): Holder {
  const schemes = mergeSchemes([scheme, ...(holder.schemes ?? [])]);
  return { ...holder, schemes: parseWith(schemesSchema, schemes, "the schemes") };
}

/** Adds a device profile, in place of any of the same name. */
export function withDevice(workspace: Workspace, profile: DeviceProfile): Workspace {
  const { devices } = withoutDevice(workspace, profile.name);
  if (devices.length >= MAX_DEVICES) {
    throw new InputError("", `The workspace is at its limit of ${MAX_DEVICES} device profiles.`);
  }
  const checked = parseWith(deviceProfileSchema, profile, "the device profile");
  return { ...workspace, devices: [...devices, checked] };
}

export function withoutDevice(workspace: Workspace, name: string): Workspace {
  return { ...workspace, devices: workspace.devices.filter((device) => device.name !== name) };
}

function besideOtherDevices(workspace: Workspace, profile: DeviceProfile): Workspace {
  const contents = (device: DeviceProfile): string => JSON.stringify({ ...device, name: "" });
  if (workspace.devices.some((device) => contents(device) === contents(profile))) return workspace;
  return withDevice(workspace, { ...profile, name: freeName(profile.name, workspace.devices) });
}

function named({ pinned }: Workspace, scenario: Scenario): Pinned["scenario"] {
  const others = pinned.map((entry) => entry.scenario);
  return { ...scenario, name: freeName(scenario.name?.trim() || "Scenario", others) };
}

/** A name that is taken gets a number. */
export function freeName(wanted: string, others: { name: string }[]): string {
  const taken = new Set(others.map(({ name }) => name));
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) {
    name = `${wanted.slice(0, MAX_NAME_LENGTH - 6)} (${copy})`;
  }
  return name;
}

function scenarioAt(index: number, scenario: unknown, schemes: OwnScheme[] = []): Scenario {
  try {
    return adoptSchemes(cleanScenario(scenario), schemes);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const field = [`pinned[${index}].scenario`, error.field].filter(Boolean).join(".");
    throw new InputError(field, error.reason);
  }
}
