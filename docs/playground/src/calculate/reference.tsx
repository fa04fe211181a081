import type { VNode } from "preact";
import type { Catalogue } from "../engine/protocol";
import { Prose } from "../widgets/fault";

const NOTATION = [
  ["3/4  -2", "numbers, whose denominators are powers of two"],
  ["*  *3", "star, and other nimbers"],
  ["^  v  ^3*", "up, down, and three ups and a star"],
  ["{0,*|1}", "a form, with Left's options before the bar and Right's after it"],
  ["+-1", "the switch `{1|-1}`"],
  ["g + h  -g  g : h", "the sum, the negative and the ordinal sum"],
  ["==  <  <=  <>", "comparisons, where `<>` is confused with"],
  ["on  over  dud", "loopy games"],
];

export function Reference({ functions }: Pick<Catalogue, "functions">): VNode {
  const list = (heading: string, entries: string[][]): VNode => (
    <details>
      <summary>{heading}</summary>
      <dl class="reference">
        {entries.map(([typed, meaning = ""]) => (
          <div key={typed}>
            <dt class="code">{typed}</dt>
            <dd>
              <Prose text={meaning} />
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
  return (
    <>
      {list("Notation", NOTATION)}
      {list(
        "Functions and games",
        functions.map(({ call, summary }) => [call, summary]),
      )}
    </>
  );
}
