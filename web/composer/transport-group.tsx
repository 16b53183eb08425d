import { lazy, type ReactNode } from "react";
import { carriedBy } from "../../models/scenario/carry.ts";
import type { Transport } from "../../models/scenario/network.ts";
import { TRANSPORT_TABLE, TRANSPORTS } from "../../models/scenario/protocols.ts";
import { Segmented, SegmentedField } from "../kit/fields.tsx";
import { Group } from "../kit/layout.tsx";
import { linearStops, logStops } from "../kit/number-field.tsx";
import { editSetting, useStore } from "../state/store.ts";
import { NumberSetting, RareSettings, set, useRefusal, useSetting } from "./settings.tsx";
import { ownFields, TransportFields } from "./transport-fields.tsx";

const TransportDetails = lazy(() => import("./transport-details.tsx"));

const WINDOW_STOPS = [...linearStops(1, 40), ...linearStops(45, 100, 5)];
const RESPONSE_STOPS = [0, ...logStops(100, 10_000_000)];
const SOCKET_DETAILS = ["fq", "nodelay", "writes", "receiveBufferBytes"];

const KINDS = TRANSPORTS.map((value) => {
  const { label, shortLabel } = TRANSPORT_TABLE[value];
  return { value, label: shortLabel ?? label };
});

export function TransportGroup(): ReactNode {
  const kind = useSetting<Transport["kind"]>("transport.kind");
  const refusal = useRefusal("transport.kind");
  const kinds = (
    <Segmented<Transport["kind"]>
      aria-label="Transport"
      value={kind}
      options={KINDS}
      onChange={(next) => editSetting(["transport.kind"], (draft) => carriedBy(draft, next))}
    />
  );
  return (
    <Group title="Transport" actions={kinds}>
      {refusal && (
        <p className="field-error" role="alert">
          {refusal}
        </p>
      )}
      <Panel kind={kind} />
    </Group>
  );
}

function Panel({ kind }: Pick<Transport, "kind">): ReactNode {
  const { window, offTheWeb, lockStep, details } = TRANSPORT_TABLE[kind];
  return (
    <>
      {window && <InitialWindow />}
      <TransportFields kind={kind} rare={false} />
      {!offTheWeb && <HttpSetting kind={kind} />}
      {!lockStep && (
        <>
          <NumberSetting
            path="exchange.responseBytes"
            label="Response"
            meaning="What the server answers the request with. The larger it is, the less the handshake matters."
            unit="B"
            stops={RESPONSE_STOPS}
          />
          <RareSettings title={details} paths={detailPaths(kind)}>
            <TransportDetails kind={kind} />
          </RareSettings>
        </>
      )}
    </>
  );
}

function detailPaths(kind: Transport["kind"]): string[] {
  const { window, streamSocket, records } = TRANSPORT_TABLE[kind];
  const atEachEnd = [window ? "congestion" : [], streamSocket ? SOCKET_DETAILS : []].flat();
  return [
    ...atEachEnd.flatMap((name) =>
      ["", "client.", "server."].map((end) => `transport.${end}${name}`),
    ),
    ...ownFields({ kind, rare: true }).map(([path]) => path),
    ...(records ? ["transport.recordBytes"] : []),
    "exchange.requestBytes",
    "exchange.serverMs",
  ];
}

function HttpSetting({ kind }: Pick<Transport, "kind">): ReactNode {
  const own = TRANSPORT_TABLE[kind].http;
  const given = useSetting<string | number | undefined>("exchange.http");
  const versions = own ? [own] : ["1.1", "2"];
  return (
    <SegmentedField
      layout="inline"
      label="HTTP"
      meaning="With a version, the client and the server add their own headers and frames."
      value={given === undefined ? "" : (own ?? String(given))}
      options={["", ...versions].map((value) => ({ value, label: value || "None" }))}
      error={useRefusal("exchange.http")}
      onChange={(version) => set("exchange.http", version || undefined)}
    />
  );
}

/** One slider for both ends, until either has a window of its own. */
function InitialWindow(): ReactNode {
  const isSplit = useStore(
    ({ draft: { transport } }) =>
      (transport?.server?.initcwnd ?? transport?.client?.initcwnd) !== undefined,
  );
  const labels = isSplit
    ? {
        "transport.server.initcwnd": "Server's initial window",
        "transport.client.initcwnd": "Client's initial window",
      }
    : { "transport.initcwnd": "Initial window" };
  return Object.entries(labels).map(([path, label]) => (
    <NumberSetting key={path} path={path} label={label} unit="packets" stops={WINDOW_STOPS} />
  ));
}
