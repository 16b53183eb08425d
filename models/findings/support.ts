import { groups } from "d3-array";
import { SIDES, type Side } from "../result/network.ts";
import type { Finding } from "../result/result.ts";
import { transportOf } from "../scenario/protocols.ts";
import type { FullScenario } from "../scenario/scenario.ts";
import { offersOf, STANDARD_NAMES } from "../stacks/offers.ts";
import { type StackProfile, stackNamed, stackProfiles } from "../stacks/profiles.ts";
import { type Gap, gapsOf, gapText, type Need, needsOf } from "../stacks/support.ts";
import { listed } from "../wording/format.ts";
import { isTls, type Outcome } from "./outcome.ts";

const COMMON_CLIENTS = ["chromium", "firefox", "safari", "go", "java"].map((name) =>
  stackNamed(name),
);

/** What the scenario's own stacks do not speak as they ship. */
export function supportFindings(scenario: FullScenario, outcome: Outcome): Finding[] {
  if (!isTls(scenario)) return [];
  const profiles = stackProfiles(scenario.stack);
  const own = groups(SIDES, (side: Side) => profiles[side]).flatMap(([profile, sides]) => {
    const needs = sides.flatMap((side) => needsOf(scenario, outcome, side));
    if (profile.name === "imported") return unoffered(profile, needs);
    const byReach = groups(gapsOf(profile, needs), ({ reach }) => reach);
    // Whoever uses a transport's own stack has built it for the purpose, and so it was measured.
    const isOwn = transportOf(scenario).stack === profile.name;
    const gaps = byReach.map(([, gaps]) => gapFinding(profile, gaps, isOwn));
    return [...gaps, ...(isOwn ? [] : borrowed(profile, sides))];
  });
  if (transportOf(scenario).offTheWeb) return own;
  return [...own, ...otherClients(needsOf(scenario, outcome, "client"), profiles.client)];
}

/** A client can do without a group, but not without the chain's algorithms. */
function otherClients(needs: Need[], own: StackProfile): Finding[] {
  const chain = needs.filter(({ kind }) => kind === "signatures" || kind === "authorities");
  const lacking = COMMON_CLIENTS.filter(
    (stack) => stack !== own && gapsOf(stack, chain).some(({ reach }) => reach === "missing"),
  );
  if (lacking.length === 0) return [];
  const names = listed(lacking.map(({ label }) => label));
  const text = `${names} cannot connect, for want of a signature algorithm in this chain.`;
  return [{ id: "other-clients", severity: "note", text }];
}

function gapFinding(
  { name, label, program, speaks, general }: StackProfile,
  gaps: Gap[],
  isBuiltForIt: boolean,
): Finding {
  const text = `${label} ${gapText(gaps)}.`;
  const reach = gaps[0]?.reach;
  if (reach === "optIn") {
    // Whoever runs OpenSSL sets its groups as a matter of course.
    if (speaks?.providers || isBuiltForIt) return { id: `opt-in-${name}`, severity: "note", text };
    const title = `off by default in ${program}`;
    return { id: `opt-in-${name}`, kind: "caveat", title, severity: "warning", text };
  }
  if (reach === "provider") return { id: `provider-${name}`, severity: "note", text };
  if (general) return { id: `unsupported-${name}`, severity: "note", text };
  return {
    id: `unsupported-${name}`,
    title: `not implemented by ${program}`,
    severity: "error",
    text,
    remedy: `${fallbackText(gaps)}To see what it would cost all the same, choose the stack openssl-default.`,
  };
}

function fallbackText(gaps: Gap[]): string {
  if (gaps.every(({ kind }) => kind === "compression")) return "The chain would go uncompressed. ";
  const isGroup = gaps.every(({ kind }) => kind === "groups");
  return isGroup ? "The two ends would fall back to a group that both allow. " : "";
}

/** The simulator adds to an imported hello whatever the scenario needs. */
function unoffered({ client }: StackProfile, needs: Need[]): Finding[] {
  const speaks = { ...offersOf(client ?? { extensions: [] }), source: "" };
  const offerable = needs.filter(
    ({ kind, name }) => kind !== "authorities" && STANDARD_NAMES.includes(name),
  );
  const gaps = gapsOf({ speaks }, offerable);
  if (gaps.length === 0) return [];
  const text = `Your ClientHello does not offer ${listed(gaps.map(({ label }) => label))}, so that client needs an update first.`;
  const title = "not offered by your ClientHello";
  return [{ id: "not-offered", kind: "caveat", title, severity: "warning", text }];
}

function borrowed({ name, label, like }: StackProfile, sides: Side[]): Finding[] {
  const unmeasured = sides.filter((side) => like?.[side]);
  const lender = unmeasured[0] && like?.[unmeasured[0]];
  if (!lender) return [];
  const text = `${label} was not measured as a ${unmeasured.join(" or ")}: its algorithms and limits are quoted, and its messages are those of ${stackNamed(lender).label}.`;
  const title = "a stack that was not measured";
  return [{ id: `quoted-${name}`, kind: "caveat", title, severity: "note", text }];
}
