import { same } from "../../models/edits/settings.ts";
import { type DeviceProfile, deviceProfileSchema } from "../../models/scenario/device.ts";
import { getField, setField } from "../../models/scenario/paths.ts";
import { parseWith, type Scenario } from "../../models/scenario/scenario.ts";
import { freeName, withDevice, withoutDevice } from "../../models/stored/workspace.ts";
import { editWorkspace, useStore } from "./store.ts";

/**
 * Adds profiles to the workspace, and returns them as they are named there: a name that another
 * profile has gets a number. Undefined if the workspace refused them.
 */
export function saveDevices(...profiles: DeviceProfile[]): DeviceProfile[] | undefined {
  const saved: DeviceProfile[] = [];
  const accepted = editWorkspace((workspace) =>
    profiles.reduce((all, profile) => {
      const next = withDevice(all, { ...profile, name: freeName(profile.name, all.devices) });
      saved.push(next.devices.at(-1) as DeviceProfile);
      return next;
    }, workspace),
  );
  return accepted ? saved : undefined;
}

/** Puts new times, or a new name, in a profile's place: in the composer's scenario too. */
export function replaceDevice(old: DeviceProfile, profile: DeviceProfile): string | undefined {
  const { draft, workspace } = useStore.getState();
  const name = freeName(profile.name, withoutDevice(workspace, old.name).devices);
  const next = parseWith(deviceProfileSchema, { ...profile, name }, "the device profile");
  const places = ["cpu", "cpu.client", "cpu.server"].filter((at) => same(getField(draft, at), old));
  const what = name === old.name ? `Updated the times of “${name}”` : `Renamed to “${name}”`;
  const accepted = editWorkspace((all) => withDevice(withoutDevice(all, old.name), next), {
    notice: `${what}${places.length > 0 ? ", in Compose too" : ""}.`,
    scenario: (scenario: Scenario) => places.reduce((all, at) => setField(all, at, next), scenario),
  });
  return accepted ? name : undefined;
}
