// The controls of a transport's own settings, from the fields that its row lists.
import type { ReactNode } from "react";
import type { TransportField } from "#types/simulator";
import { TRANSPORT_TABLE, type TransportKind } from "../../models/scenario/protocols.ts";
import { linearStops } from "../kit/number-field.tsx";
import { ChoiceSetting, NumberSetting, SwitchSetting, settingOf } from "./settings.tsx";

interface Selection {
  kind: TransportKind;
  rare: boolean;
}

export function ownFields({ kind, rare }: Selection): [path: string, field: TransportField][] {
  return TRANSPORT_TABLE[kind].fields
    .filter((field) => field.rare === rare)
    .map((field) => [`transport.${kind}.${field.name}`, field]);
}

export function TransportFields(selection: Selection): ReactNode {
  return ownFields(selection).map(([path, field]) => (
    <Control key={path} path={path} field={field} />
  ));
}

function Control({ path, field }: { path: string; field: TransportField }): ReactNode {
  const { label, meaning, takes, unit, slider, marks } = field;
  const bound = { path, label, meaning };
  if (takes === "flag") return <SwitchSetting {...bound} />;
  if ("choice" in takes) {
    return <ChoiceSetting {...bound} choices={Object.fromEntries(takes.choice)} />;
  }
  const stops = [...(slider ? linearStops(...slider) : []), ...marks];
  return (
    <NumberSetting
      {...bound}
      unit={unit ?? undefined}
      stops={stops.length > 0 ? stops : undefined}
      placeholder={settingOf({}, path) === undefined ? "default" : undefined}
    />
  );
}
