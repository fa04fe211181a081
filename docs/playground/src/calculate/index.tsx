/** Lines of expressions with their answers, and the explanation of one. */

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { type Changes, go, type, useAddress } from "../address";
import { useAnswer } from "../engine";
import type { Catalogue, Order } from "../engine/protocol";
import { Choice, Examples, Field, VERBATIM } from "../widgets/controls";
import { CopyAnswer } from "../widgets/copy";
import { LiveExplanation } from "../widgets/explanation";
import { FaultMessage, Notes } from "../widgets/fault";
import { Status } from "../widgets/status";
import { Reference } from "./reference";
import { expressionOf, linesFor } from "./script";

const SCRIPT = "g = {2|1}\nh = {3||2|1}\ng + h\ntemperature(h)\n^^ > *";
const FORM = "{0,^|^*,v}";
const QUESTIONS = [FORM, "{1/4|1}", "{2|1} + {1|0}", "^^ > *", "temperature({3||2|1})"];
const ORDERS = [
  [null, "Shortest"],
  ["first", "Inside out"],
  ["last", "Outside in"],
] as const;

export function Calculate({ functions }: Catalogue): VNode {
  const { values } = useAddress();
  const script = values.get("script") ?? SCRIPT;
  const lines = script.split(/\r?\n/);
  const answers = useAnswer({ ask: "calculate", lines });
  const expression = values.get("explain") ?? FORM;
  const order = ORDERS.find(([name]) => name === values.get("order"))?.[0] ?? null;
  // A line is explained with the variables that it had, which later lines may set again.
  const before = lines.slice(0, Number(values.get("line") ?? Infinity));
  const explaining = (explain: string | null): Changes => ({ explain, step: null, line: null });
  const explanation = useRef<HTMLElement>(null);
  const explainLine = (line: string, index: number): void => {
    if (answers.isStale) return;
    go({ ...explaining(expressionOf(line)), line: String(index), order: null });
    explanation.current?.scrollIntoView({ block: "nearest" });
  };
  // The line that was explained may now be elsewhere, or have other variables.
  const retype = (text: string): void =>
    type("script", { script: text, ...(values.has("line") && explaining(null)) });

  return (
    <div class="columns">
      <section class="card" aria-label="Calculate">
        <h2>Calculate</h2>
        <label class="field">
          <span>
            One expression to a line. <code>name = …</code> sets a variable.
          </span>
          <textarea
            {...VERBATIM}
            class="code"
            rows={Math.min(14, lines.length + 1)}
            value={script}
            onInput={(event) => retype(event.currentTarget.value)}
          />
        </label>
        <ol
          class="answers"
          aria-label="Answers"
          aria-busy={answers.stage === "working"}
          data-stale={answers.isStale}
        >
          {answers.question?.lines.map((line, index) => {
            const found = answers.found[index];
            return (
              found && (
                <li key={index} value={index + 1}>
                  <code class="quiet">{line}</code>
                  {found.fault && <FaultMessage fault={found.fault} />}
                  {found.answer && (
                    <div class="heading">
                      <output>{found.answer.shown}</output>
                      <span class="row">
                        <button class="small" onClick={() => explainLine(line, index)}>
                          Explain
                        </button>
                        <CopyAnswer answer={found.answer} />
                      </span>
                    </div>
                  )}
                  <Notes notes={found.notes} />
                </li>
              )
            );
          })}
        </ol>
        <Status of={answers} />
        <Reference functions={functions} />
      </section>
      <section class="card" aria-label="Explain" ref={explanation}>
        <h2>Explain</h2>
        <Field
          label="A form, a sum, a comparison, a temperature or an atomic weight"
          value={expression}
          onType={(text) => type("explain", explaining(text))}
        />
        <Examples examples={QUESTIONS} onPick={(it) => go({ ...explaining(it), order: null })} />
        <div class="row">
          Argument
          <Choice<Order | null>
            label="Argument"
            options={ORDERS}
            value={order}
            onChange={(name) => go({ order: name, step: null })}
          />
        </div>
        <LiveExplanation
          subject={{ of: "expression", expression, lines: linesFor(expression, before) }}
          order={order}
          stepName="step"
        />
      </section>
    </div>
  );
}
