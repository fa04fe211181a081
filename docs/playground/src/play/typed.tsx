import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../engine";
import type { Fault, Match } from "../engine/protocol";
import { Field } from "../widgets/controls";
import { FaultMessage } from "../widgets/fault";

interface Props {
  match: Match;
  onPlay: (typed: string) => void;
}

/** For a position that has too many moves to list. */
export function TypedMove({ match, onPlay }: Props): VNode {
  const [text, setText] = useState("");
  const [fault, setFault] = useState<Fault | null>(null);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const answer = await ask({ ask: "play", ...match, moves: [...match.moves, text.trim()] });
    if ("fault" in answer) setFault(answer.fault);
    else onPlay(text.trim());
  };
  return (
    <form class="stack tight" onSubmit={(event) => void submit(event)}>
      <Field label="There are more. Type any move, and press Enter" value={text} onType={setText} />
      {fault && <FaultMessage fault={fault} />}
    </form>
  );
}
