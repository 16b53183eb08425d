// The schema of each transport's own settings, from the fields that its row lists.
import * as v from "valibot";
import type { transports } from "#tables";
import type { Takes, TransportField } from "#types/simulator";
import { choice, described, flag, group, integer, number } from "./fields.ts";
import { TRANSPORT_TABLE } from "./protocols.ts";

type Row = Exclude<(typeof transports)[number], { fields: [] }>;
type FieldOf<Kind> = Extract<Row, { name: Kind }>["fields"][number];

type ValueOf<Field> = Field extends { takes: { choice: [infer Word, string][] } }
  ? Word
  : Field extends { takes: "flag" }
    ? boolean
    : number;

type Given<Kind> = { [Field in FieldOf<Kind> as Field["name"]]?: ValueOf<Field> };
type Filled<Kind> = {
  [Field in Exclude<FieldOf<Kind>, { default: null }> as Field["name"]]: ValueOf<Field>;
};

/** The group of settings under a transport's name, with its defaults. */
export type OwnSettings<Kind> = Given<Kind> & Filled<Kind>;

type Entries = {
  [Kind in Row["name"]]: v.OptionalSchema<
    v.GenericSchema<Given<Kind>, OwnSettings<Kind>>,
    Given<Kind>
  >;
};

export const ownSettingsEntries = Object.fromEntries(
  Object.values(TRANSPORT_TABLE)
    .filter(({ fields }) => fields.length > 0)
    .map(({ name, fields }) => [name, v.optional(groupOf(fields), {})]),
) as unknown as Entries;

function groupOf(fields: TransportField[]): v.GenericSchema {
  const entries = fields.map((field) => [
    field.name,
    v.optional(described(field.meaning, schemaOf(field.takes)), field.default ?? undefined),
  ]);
  return group(Object.fromEntries(entries));
}

function schemaOf(takes: Takes): v.GenericSchema {
  if (takes === "flag") return flag();
  if ("choice" in takes) return choice(takes.choice.map(([word]) => word));
  return "whole" in takes ? integer(...takes.whole) : number(...takes.number);
}
