import type { VNode } from "preact";
import type { Fault } from "../engine/protocol";
import { sentence } from "../words";

/** How much of the text is shown on each side of the place. */
const AROUND = 40;

/** The engine's sentence, which sets what is typed between backquotes. */
export function Prose({ text }: { text: string }): VNode {
  const pieces = sentence(text).split("`");
  const isPaired = pieces.length % 2 === 1;
  const piece = (it: string, index: number): VNode | string =>
    index % 2 === 1 ? <code key={index}>{it}</code> : it;
  return <>{isPaired ? pieces.map(piece) : pieces.join("`")}</>;
}

export function FaultMessage({ fault }: { fault: Fault }): VNode {
  const [before, at, after] = fault.place ?? [];
  return (
    <div class="fault" role="alert">
      <p>
        <Prose text={fault.message} />
      </p>
      {before !== undefined && at !== undefined && after !== undefined && (
        <pre>
          {before.length > AROUND ? `…${before.slice(-AROUND)}` : before}
          <mark>{at.length > 2 * AROUND ? `${at.slice(0, 2 * AROUND)}…` : at || " "}</mark>
          {after.length > AROUND ? `${after.slice(0, AROUND)}…` : after}
        </pre>
      )}
      {fault.hint?.split("\n").map((line) => (
        <p key={line} class="hint">
          <Prose text={line} />
        </p>
      ))}
    </div>
  );
}

export function Notes({ notes }: { notes: (string | null | undefined)[] }): VNode {
  const paragraph = (note: string): VNode => (
    <p key={note} class="note">
      <Prose text={note} />
    </p>
  );
  return <>{notes.filter((note) => typeof note === "string").map(paragraph)}</>;
}
