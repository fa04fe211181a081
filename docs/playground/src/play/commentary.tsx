/** What is said of a game in play. */

import type { VNode } from "preact";
import type { Advice, Match, Standing } from "../engine/protocol";
import { capitalised } from "../words";

interface Props {
  match: Match;
  standing: Partial<Standing>;
  hasSpoilers: boolean;
}

export function Commentary({ match, standing, hasSpoilers }: Props): VNode | null {
  const { winner, expected, to_move, played = [] } = standing;
  if (!to_move) return null;
  const { person, misere } = match;
  const isYours = to_move === person;
  const stuck = isYours ? "You have no move." : "The engine has no move.";
  const turn = isYours ? "Your move." : "The engine is moving…";
  const forecast =
    expected === null
      ? "With best play, it is a draw."
      : `With best play, ${expected === person ? "you" : "the engine"} should win.`;
  const hasMoved = played.length > (match.first === person ? 0 : 1);
  return (
    <div class="commentary" role="status" aria-label="Turn">
      <p class="outcome" data-outcome={winner?.charAt(0).toUpperCase()}>
        {winner ? `${stuck} ${winner === person ? "You win!" : "The engine wins."}` : turn}
      </p>
      <p class="quiet">
        You are <b class={person}>{capitalised(person)}</b>. Whoever cannot move{" "}
        {misere ? "wins" : "loses"}.{" "}
        {hasMoved && isYours
          ? `The engine played ${played.at(-1) ?? ""}.`
          : hasSpoilers && !hasMoved && forecast}
      </p>
    </div>
  );
}

export function hintText(move: string, { wins, draws }: Partial<Advice>): string {
  if (wins) return `This wins: ${move}.`;
  if (draws) return `No move wins, but this holds a draw: ${move}.`;
  return `Every move loses to best play. Try this: ${move}.`;
}
