/** The core's argument for an answer. A reduction is shown step by step. */

import type { VNode } from "preact";
import { amend, useAddress } from "../address";
import { useAnswer } from "../engine";
import type { Explanation, Order, Subject } from "../engine/protocol";
import { LiveFigure } from "./figure";
import { Status } from "./status";

interface Props {
  subject: Subject;
  order?: Order | null;
  /** The name under which the address holds the step. */
  stepName: string;
}

export function LiveExplanation({ subject, order = null, stepName }: Props): VNode {
  const explanation = useAnswer({ ask: "explain", subject, order });
  const { text, reduction } = explanation.found;
  const argument = text && <Argument text={text} />;
  return (
    <div
      class="explanation"
      aria-busy={explanation.stage === "working"}
      data-stale={explanation.isStale}
    >
      <Status of={explanation} />
      {reduction ? (
        <>
          <Stepper {...reduction} stepName={stepName} />
          <details>
            <summary>The whole argument</summary>
            {argument}
          </details>
        </>
      ) : (
        argument
      )}
    </div>
  );
}

/** The text is laid out for a terminal, so a block that has columns keeps its lines. */
function Argument({ text }: { text: string }): VNode {
  const block = (lines: string, index: number): VNode =>
    /\S {2,}\S/.test(lines) ? <pre key={index}>{lines}</pre> : <p key={index}>{lines}</p>;
  return (
    <div class="argument" tabindex={0}>
      {text.split("\n\n").map(block)}
    </div>
  );
}

type StepperProps = NonNullable<Explanation["reduction"]> & { stepName: string };

function Stepper({ form: start, steps, is_misere, stepName }: StepperProps): VNode {
  const asked = Math.trunc(Number(useAddress().values.get(stepName))) || 0;
  const taken = Math.max(0, Math.min(steps.length, asked));
  const [action, reason, form = start] = steps[taken - 1] ?? [];
  // A button that is disabled would drop the keyboard's focus.
  const button = (label: string, to: number): VNode => {
    const isPossible = to >= 0 && to <= steps.length;
    const step = (): void => amend({ [stepName]: to > 0 ? String(to) : null });
    return (
      <button aria-disabled={!isPossible} onClick={isPossible ? step : undefined}>
        {label}
      </button>
    );
  };
  return (
    <div class="stepper">
      {steps.length > 0 && (
        <div class="row spread">
          {button("Step back", taken - 1)}
          <span class="quiet">
            {taken} of {steps.length} {steps.length === 1 ? "step" : "steps"}
          </span>
          {button("Step forward", taken + 1)}
        </div>
      )}
      <div aria-live="polite">
        <p class="formula">G = {form}</p>
        <p class="step">
          {action ? (
            <>
              <strong>{action}</strong> {reason}
            </>
          ) : (
            steps.length > 0 && "This is the form as it stands. Can you see what goes first?"
          )}
          {taken === steps.length && <em> Nothing more can go: this is the canonical form.</em>}
        </p>
      </div>
      {!is_misere && <LiveFigure figure={{ of: "form", form }} name="The tree of G" isAside />}
    </div>
  );
}
