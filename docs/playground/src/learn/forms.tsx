/** Any of the 256 forms whose options are born by day 1, put together by ticking its options. */

import type { VNode } from "preact";
import { go, useAddress } from "../address";
import { LiveExplanation } from "../widgets/explanation";
import { LiveFigure } from "../widgets/figure";
import { capitalised } from "../words";
import { PREFIX } from "./live";

const OPTIONS = ["0", "*", "1", "-1"];
const STEP = `${PREFIX}forms.step`;

export function TryForms(): VNode {
  const { values } = useAddress();
  const side = (player: string, usual: string): [string[], VNode] => {
    const listed = (values.get(PREFIX + player) ?? usual).split(",");
    const ticked = OPTIONS.filter((option) => listed.includes(option));
    const toggle = (option: string): void => {
      const options = OPTIONS.filter((it) => ticked.includes(it) !== (it === option));
      go({ [PREFIX + player]: options.join(), [STEP]: null });
    };
    const label = `${capitalised(player)}'s options`;
    const boxes = (
      <div class="row">
        <b class={player}>{label}</b>
        <div class="choice" role="group" aria-label={label}>
          {OPTIONS.map((option) => (
            <label key={option}>
              <input
                type="checkbox"
                checked={ticked.includes(option)}
                onChange={() => toggle(option)}
              />
              <span>{option}</span>
            </label>
          ))}
        </div>
      </div>
    );
    return [ticked, boxes];
  };
  const [[left, leftBoxes], [right, rightBoxes]] = [side("left", "0,*,-1"), side("right", "*,1")];
  const expression = `{${left.join()}|${right.join()}}`;
  return (
    <section class="live stack tight" aria-label="forms">
      <div class="row spread">
        {leftBoxes}
        {rightBoxes}
      </div>
      <LiveExplanation
        subject={{ of: "expression", expression, lines: [] }}
        order="first"
        stepName={STEP}
      />
    </section>
  );
}

export function Census(): VNode {
  return (
    <section class="live" aria-label="census">
      <LiveFigure figure={{ of: "census" }} name="The forms of day 2" />
    </section>
  );
}
