/** The figures of the lessons. What a reader does to one is in the address, as `try.NAME`. */

import type { VNode } from "preact";
import { type Changes, go, type, useAddress } from "../address";
import { useAnswer } from "../engine";
import { withParts } from "../sum";
import { Examples, Field } from "../widgets/controls";
import { Editor } from "../widgets/editor";
import { LiveExplanation } from "../widgets/explanation";
import { FaultMessage } from "../widgets/fault";
import { LiveFigure } from "../widgets/figure";
import { Link } from "../widgets/link";
import { Status } from "../widgets/status";
import { Verdict } from "../widgets/verdict";

export const PREFIX = "try.";

interface Props {
  name: string;
  /** The figure starts with the first. */
  examples: [string, ...string[]];
}

interface Text {
  text: string;
  set: (text: string) => void;
  /** Its field, and its examples if there are several. */
  fields: (label: string) => VNode;
}

function useText({ name, examples }: Props): Text {
  const key = PREFIX + name;
  const text = useAddress().values.get(key) ?? examples[0];
  const changes = (to: string): Changes => ({ [key]: to, [`${key}.step`]: null });
  const set = (to: string): void => go(changes(to));
  const fields = (label: string): VNode => (
    <>
      <Field label={label} value={text} onType={(to) => type(key, changes(to))} />
      {examples.length > 1 && <Examples examples={examples} onPick={set} />}
    </>
  );
  return { text, set, fields };
}

/** A position to edit, with its value. */
export function TryPosition({ game, ...props }: Props & { game: string }): VNode {
  const { text, set, fields } = useText(props);
  const part = { game, position: text };
  const picture = useAnswer({ ask: "editor", ...part });
  const solution = useAnswer({ ask: "solve", parts: [part], misere: false, all_moves: false });
  return (
    <section
      class="live halves"
      aria-label={props.name}
      aria-busy={solution.stage === "working"}
      data-stale={solution.isStale}
    >
      <Editor part={part} picture={picture} height={250} onEdit={set} />
      <div class="stack tight">
        {fields("Position")}
        <Verdict {...solution.found} />
        {!picture.fault && <Status of={solution} />}
        <p class="centred">
          <Link
            screen="play"
            changes={{ ...withParts([part]), misere: null, as: null, first: null }}
          >
            Play this position
          </Link>
        </p>
      </div>
    </section>
  );
}

/** An expression with its answer. */
export function TryExpression(props: Props): VNode {
  const { text, fields } = useText(props);
  const answers = useAnswer({ ask: "calculate", lines: [text] });
  const { answer, fault } = answers.found[0] ?? {};
  return (
    <section class="live stack tight" aria-label={props.name}>
      {fields("Expression")}
      <div aria-live="polite" aria-busy={answers.stage === "working"} data-stale={answers.isStale}>
        {answer && <output class="formula">{answer.shown}</output>}
      </div>
      {fault && <FaultMessage fault={fault} />}
      <Status of={answers} />
    </section>
  );
}

export function TryExplanation(props: Props): VNode {
  const { text, fields } = useText(props);
  return (
    <section class="live stack tight" aria-label={props.name}>
      {fields("Explain")}
      <LiveExplanation
        subject={{ of: "expression", expression: text, lines: [] }}
        stepName={`${PREFIX}${props.name}.step`}
      />
    </section>
  );
}

export function TryThermograph(props: Props): VNode {
  const { text, fields } = useText(props);
  const parts = [{ game: "value", position: text }];
  return (
    <section class="live stack tight" aria-label={props.name}>
      {fields("Game")}
      <LiveFigure figure={{ of: "sum", parts, show: "thermograph" }} name="Thermograph" />
    </section>
  );
}

export function TryBrackets(props: Props): VNode {
  const { text, fields } = useText(props);
  const family = text.split(";").filter((member) => member.trim());
  return (
    <section class="live stack tight" aria-label={props.name}>
      {fields("Infinitesimals, separated by semicolons")}
      <LiveFigure figure={{ of: "brackets", family }} name="Brackets" />
    </section>
  );
}
