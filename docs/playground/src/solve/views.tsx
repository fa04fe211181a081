/** The figures of a sum, and its explanation. */

import type { VNode } from "preact";
import { amend, useAddress } from "../address";
import { type Asked, isQuickToDraw } from "../engine";
import type { View } from "../engine/protocol";
import { Choice } from "../widgets/controls";
import { LiveExplanation } from "../widgets/explanation";
import { LiveFigure } from "../widgets/figure";

type Entry = readonly [View | "why", string];

const SHORT: Entry[] = [
  ["thermograph", "Thermograph"],
  ["options", "Options"],
  ["tree", "Tree"],
  ["position", "Position"],
  ["why", "Why"],
];
const LOOPY: Entry[] = [
  ["tree", "Graph"],
  ["options", "Options"],
  ["position", "Position"],
];
const UNSOLVED: Entry[] = [["parts", "Position"]];
const MISERE: Entry[] = [...UNSOLVED, ["why", "Why"]];

/** They are of the sum that was last solved, so that a new one is not kept waiting behind them. */
export function Views({ solution }: { solution: Asked<"solve"> }): VNode | null {
  const wanted = useAddress().values.get("view");
  const { question, found, fault, stage } = solution;
  if (!question) return null;
  const { parts, misere } = question;
  const isGivenUp = stage === "cancelled" || fault?.is_out_of_memory;
  const isSolved = found.outcome && !isGivenUp;
  const ofMisere = found.value ? MISERE : UNSOLVED;
  const entries = !isSolved ? UNSOLVED : misere ? ofMisere : found.is_short ? SHORT : LOOPY;
  const entry = entries.find(([view]) => view === wanted) ?? entries[0];
  if (!entry || !(isSolved || (isGivenUp && parts.every(isQuickToDraw)))) return null;
  const [show, name] = entry;
  return (
    <section class="card" aria-label="Figures">
      <div class="row centred">
        <Choice label="View" options={entries} value={show} onChange={(view) => amend({ view })} />
      </div>
      {show === "why" ? (
        <LiveExplanation subject={{ of: "sum", parts, misere }} stepName="why.step" />
      ) : (
        <LiveFigure figure={{ of: "sum", parts, show }} name={name} />
      )}
    </section>
  );
}
