import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Asked } from "../engine";
import type { Name, Progress } from "../engine/protocol";
import { FaultMessage } from "./fault";

/** How a question stands, unless it is answered: its progress, or why it has ended. */
export function Status({ of }: { of: Omit<Asked<Name>, "question" | "found"> }): VNode | null {
  const retry = (
    <button class="small" onClick={of.retry}>
      Try again
    </button>
  );
  if (of.stage === "slow") return <Working progress={of.progress} cancel={of.cancel} />;
  if (of.stage === "cancelled") {
    return (
      <div class="status" role="status">
        <span>Cancelled.</span>
        {retry}
      </div>
    );
  }
  return (
    of.fault && (
      <>
        <FaultMessage fault={of.fault} />
        {of.fault.is_out_of_memory && retry}
      </>
    )
  );
}

function Working({ progress, cancel }: { progress: Progress | null; cancel: () => void }): VNode {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const start = Date.now();
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - start) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="status">
      <progress aria-label="Working" />
      <span>
        {seconds} s
        {progress &&
          ` · ${progress.positions.toLocaleString("en")} positions · ${progress.mebibytes} MiB`}
      </span>
      <button class="small" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
