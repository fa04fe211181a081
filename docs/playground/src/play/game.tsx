/** The boards of a game in play, and whose turn it is. */

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { amend, go } from "../address";
import { useAnswer } from "../engine";
import type { Match, Move } from "../engine/protocol";
import { Board } from "../widgets/board";
import { Moves, moveText } from "../widgets/moves";
import { Status } from "../widgets/status";
import { capitalised, title } from "../words";
import { type Chosen, candidates, clicked, sequels } from "./clicks";
import { Commentary, hintText } from "./commentary";
import { TypedMove } from "./typed";

/** The engine's move is shown on the picture for this long before it is made. */
const REPLY_MS = 600;

export function Game({ match, hasSpoilers }: { match: Match; hasSpoilers: boolean }): VNode {
  const key = JSON.stringify(match);
  const standing = useAnswer({ ask: "play", ...match });
  const { diagrams, played = [], winner, to_move, moves: legal = [] } = standing.found;
  const [chosen, setChosen] = useState<Chosen | null>(null);
  const [pointedAt, setPointedAt] = useState<Move | null>(null);
  const [hinted, setHinted] = useState<string | null>(null);
  useLayoutEffect(() => {
    setChosen(null);
    setPointedAt(null);
    setHinted(null);
  }, [key]);

  const isOn = !standing.isStale && winner === null;
  const isYours = isOn && to_move === match.person;
  const advice = useAnswer(
    isOn && (!isYours || hinted === key) ? { ask: "advice", ...match } : null,
  );
  const advised = advice.isStale ? undefined : advice.found.move;
  useLayoutEffect(() => {
    if (isYours || !advised) return;
    const timer = setTimeout(() => amend({ move: [...match.moves, advised.typed] }), REPLY_MS);
    return () => clearTimeout(timer);
  }, [advised?.typed, key]);

  const moves = isYours ? legal : [];
  const play = (typed: string): void => {
    if (isYours) go({ move: [...match.moves, typed] });
  };
  const click = (part: number, target: number): void => {
    const next = clicked(moves, chosen, part, target);
    const [only, ...others] = next ? candidates(moves, next) : [];
    if (only && others.length === 0) play(only.typed);
    else setChosen(next);
  };
  // The person's moves are every other one, from the first or from the second.
  const skipped = match.first === match.person ? 0 : 1;
  const lastOwn = match.moves.findLastIndex((_, index) => index % 2 === skipped);
  const isSum = match.parts.length > 1;
  const shown = pointedAt ?? advised;

  return (
    <section
      class="card"
      aria-label="Game"
      aria-busy={standing.stage === "working"}
      data-stale={standing.isStale}
    >
      <Commentary
        match={standing.question ?? match}
        standing={standing.found}
        hasSpoilers={hasSpoilers}
      />
      <Status of={standing} />
      <div class="boards">
        {diagrams?.map((diagram, part) => {
          const clicks = chosen?.part === part ? chosen.clicks : [];
          const offered = chosen && clicks.length === 0 ? [] : sequels(moves, { part, clicks });
          const name = `${isSum ? `${part + 1}. ` : ""}${title(match.parts[part]?.game ?? "")}`;
          return (
            <div key={part}>
              <Board
                {...{ diagram, offered }}
                label={name}
                open={[...offered, ...clicks, ...sequels(moves, { part, clicks: [] })]}
                chosen={clicks}
                shown={shown?.part === part ? shown.clicks[0] : undefined}
                height={isSum ? 260 : 380}
                onClick={(target) => click(part, target)}
                onEscape={() => setChosen(null)}
              />
              {isSum && <p class="quiet centred">{name}</p>}
            </div>
          );
        })}
      </div>
      <div class="row centred">
        <button aria-disabled={!isYours} onClick={() => setHinted(key)}>
          Hint
        </button>
        <button
          aria-disabled={lastOwn < 0}
          onClick={lastOwn < 0 ? undefined : () => go({ move: match.moves.slice(0, lastOwn) })}
        >
          Undo
        </button>
        <button onClick={() => go({ move: null })}>Start again</button>
      </div>
      <Status of={advice} />
      <p class="advice centred" role="status" aria-label="Hint">
        {isYours && advised && hintText(moveText(advised, isSum), advice.found)}
      </p>
      {isYours && (
        <div class="stack tight">
          <h2>{chosen ? "Which of these?" : "Your moves"}</h2>
          <Moves
            label="Your moves"
            moves={candidates(moves, chosen)}
            isSum={isSum}
            onShow={setPointedAt}
            onPick={({ typed }) => play(typed)}
          />
          {standing.found.has_more_moves && <TypedMove match={match} onPlay={play} />}
        </div>
      )}
      {played.length > 0 && (
        <ol class="played" aria-label="Moves so far">
          {played.map((name, index) => {
            const player = (index % 2 === 0) === (match.first === "left") ? "left" : "right";
            return (
              <li key={index}>
                <b class={player}>{capitalised(player)}</b> {name}
              </li>
            );
          })}
        </ol>
      )}
    </section>
  );
}
