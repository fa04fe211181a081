import type { VNode } from "preact";
import type { Solution } from "../engine/protocol";
import { sentence } from "../words";

/** A value in type as large as fits, and who wins. */
export function Verdict({ value, outcome }: Partial<Solution>): VNode {
  return (
    <div class="verdict" aria-live="polite">
      {value && (
        <output aria-label="Value" class="value" style={{ "--length": value.shown.length }}>
          {value.shown}
        </output>
      )}
      {outcome && (
        <p class="outcome" data-outcome={outcome.class}>
          {sentence(outcome.words)}
        </p>
      )}
    </div>
  );
}
