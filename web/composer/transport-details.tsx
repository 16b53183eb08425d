import type { ReactNode } from "react";
import type { Transport } from "../../models/scenario/network.ts";
import { TRANSPORT_TABLE } from "../../models/scenario/protocols.ts";
import { EndSettings } from "./end-settings.tsx";
import { NumberSetting } from "./settings.tsx";
import { TransportFields } from "./transport-fields.tsx";

export default function TransportDetails({ kind }: Pick<Transport, "kind">): ReactNode {
  return (
    <>
      {TRANSPORT_TABLE[kind].window && <EndSettings kind={kind} />}
      <TransportFields kind={kind} rare />
      {TRANSPORT_TABLE[kind].records && <RecordSetting />}
      <NumberSetting
        path="exchange.requestBytes"
        label="Request"
        meaning="All of it. By default 100 B, or under HTTP the client's own GET."
        unit="B"
      />
      <NumberSetting
        path="exchange.serverMs"
        label="Time to answer"
        meaning="From the request's arrival until the server has its answer."
        unit="ms"
      />
    </>
  );
}

function RecordSetting(): ReactNode {
  return (
    <NumberSetting
      path="transport.recordBytes"
      label="Largest record"
      meaning="A client can use none of a record until all of it has come, so smaller ones bring the first byte sooner."
      unit="B"
      placeholder="default"
    />
  );
}
