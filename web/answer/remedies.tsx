import type { ReactNode } from "react";
import { timeProvenance } from "../../models/judgement/caveats.ts";
import type { Remedy } from "../../models/result/network.ts";
import type { Result } from "../../models/result/result.ts";
import { withChanges } from "../../models/scenario/paths.ts";
import { CAUSE_LABELS } from "../../models/wording/labels.ts";
import { remainderText, savingText, whereText } from "../../models/wording/remedy.ts";
import { Button } from "../kit/button.tsx";
import { Panel, Swatch } from "../kit/layout.tsx";
import { Term } from "../kit/term.tsx";
import { editSetting, notifyWithUndo, showView, useStore } from "../state/store.ts";
import { useTheme } from "../state/theme.ts";

export function Remedies({ result }: { result: Result }): ReactNode {
  const theme = useTheme();
  if (result.remedies.length === 0) return null;
  return (
    <Panel title="Smallest changes that remove a wait" provenance={timeProvenance(result)}>
      <ul className="advice">
        {result.remedies.map((remedy) => (
          <li key={`${remedy.label} ${remedy.flight}`}>
            <div>
              <strong>{capitalised(remedy.label)}</strong> {savingText(remedy)}.{" "}
              {remainderText(remedy, result.roundTrips)}
              <p className="hint">
                <Swatch colour={theme.causes[remedy.cause]} />
                <Term>{CAUSE_LABELS[remedy.cause]}</Term>
              </p>
              {remedy.configuration.map((one) => (
                <p className="hint configuration" key={`${one.side} ${one.line}`}>
                  {whereText(one)}: <code>{one.line}</code>
                </p>
              ))}
            </div>
            {remedy.changes.length > 0 ? (
              <Button aria-label={`Apply ${remedy.label}`} onClick={() => apply(remedy)}>
                Apply
              </Button>
            ) : (
              <Button onClick={findAFit}>Find a fit</Button>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function apply({ changes, label }: Remedy): void {
  const step = editSetting(
    changes.map(({ field }) => field),
    (scenario) => withChanges(scenario, changes),
  );
  notifyWithUndo(`Applied: ${label}.`, step);
}

// A setting's name, as in "initcwnd 12", keeps its case.
function capitalised(label: string): string {
  return label.replace(/^[a-z](?=[a-z]* \D)/, (letter) => letter.toUpperCase());
}

/** The advice, under the user's own constraints, for algorithms that cost no round trip. */
function findAFit(): void {
  const constraints = useStore.getState().settings.advise as object | undefined;
  showView("advise", { ...constraints, noExtraRoundTrip: true });
}
