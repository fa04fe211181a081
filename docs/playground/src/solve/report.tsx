/** The value, who wins, and how. */

import type { VNode } from "preact";
import { go } from "../address";
import type { Asked } from "../engine";
import type { Move, Player, Solution, Start } from "../engine/protocol";
import { CopyAnswer } from "../widgets/copy";
import { Notes } from "../widgets/fault";
import { Moves } from "../widgets/moves";
import { Status } from "../widgets/status";
import { Verdict } from "../widgets/verdict";
import { capitalised } from "../words";

interface Props {
  solution: Asked<"solve">;
  onShow: (move: Move | null) => void;
}

export function Report({ solution, onShow }: Props): VNode {
  const { parts = [], misere } = solution.question ?? {};
  const play = (first: Player, { typed }: Move): void => {
    if (!solution.isStale) go({ as: first, first, move: typed }, "play");
  };
  const { value, outcome, note, report, starts, has_all_moves } = solution.found;
  return (
    <section class="card" aria-label="Answer" aria-busy={solution.stage === "working"}>
      <div class="heading">
        <h2>{misere ? "Misère value" : "Value"}</h2>
        {value && <CopyAnswer answer={value} />}
      </div>
      <Verdict {...{ value, outcome }} />
      {misere && outcome && <p class="quiet centred">Whoever cannot move wins.</p>}
      <Notes notes={[note && `here ${note}`]} />
      {report && <Measures report={report} />}
      {starts?.map((start) => (
        <Opening key={start.first} {...{ start, onShow, play }} isSum={parts.length > 1} />
      ))}
      {has_all_moves === false && (
        <div class="row spread">
          <span class="quiet">Other moves may do as well.</span>
          <button class="small" onClick={() => go({ all: "on" })}>
            Find them all
          </button>
        </div>
      )}
      {/* A part that cannot be read shows the place itself. */}
      {solution.fault?.place ? (
        <p class="quiet centred">There is no answer until the position can be read.</p>
      ) : (
        <Status of={solution} />
      )}
    </section>
  );
}

/** Only what says something about this kind of value. */
function Measures({ report }: Pick<Solution, "report">): VNode | null {
  const isHot = report.left_stop !== report.right_stop;
  const measures = Object.entries({
    "Left stop": isHot && report.left_stop,
    "Right stop": isHot && report.right_stop,
    Mean: isHot && report.mean,
    Temperature: isHot && report.temperature,
    "Atomic weight": report.atomic_weight !== "0" && report.atomic_weight,
    Genus: report.genus,
  }).filter(([, text]) => text);
  if (measures.length === 0) return null;
  return (
    <dl class="measures">
      {measures.map(([name, text]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

interface OpeningProps extends Pick<Props, "onShow"> {
  start: Start;
  isSum: boolean;
  play: (first: Player, move: Move) => void;
}

function Opening({ start, play, ...rest }: OpeningProps): VNode {
  const { first, winner, moves, unlisted } = start;
  const name = capitalised(first);
  const result = winner === null ? "draws" : winner === first ? "wins" : "loses";
  const ending =
    result === "loses"
      ? "."
      : moves === null
        ? " by a move that is slow to name."
        : moves.length === 0
          ? " by having no move."
          : " by";
  return (
    <div class="opening">
      <p>
        Moving first, <b class={first}>{name}</b> {result}
        {ending}
      </p>
      {moves && (
        <Moves
          label={`${name}'s best moves`}
          moves={moves}
          onPick={(move) => play(first, move)}
          {...rest}
        />
      )}
      {unlisted > 0 && <p>and {unlisted.toLocaleString("en")} more.</p>}
    </div>
  );
}
