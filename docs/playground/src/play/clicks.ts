/** Choosing a move by clicks. */

import type { Move } from "../engine/protocol";

/** The clicks so far, which are all in one part. */
export interface Chosen {
  part: number;
  clicks: number[];
}

function runsAfter(move: Move, { part, clicks }: Chosen): number[][] {
  const begins = (run: number[]): boolean => clicks.every((click, index) => run[index] === click);
  return move.part === part ? move.clicks.filter(begins) : [];
}

/** The moves that these clicks may be the start of. */
export function candidates(moves: Move[], chosen: Chosen | null): Move[] {
  return chosen ? moves.filter((move) => runsAfter(move, chosen).length > 0) : moves;
}

/** The targets that may come next. */
export function sequels(moves: Move[], chosen: Chosen): number[] {
  const runs = moves.flatMap((move) => runsAfter(move, chosen));
  return [...new Set(runs.flatMap((run) => run[chosen.clicks.length] ?? []))];
}

/** A click goes on with the move if it can. If not, it starts another, or takes the last back. */
export function clicked(
  moves: Move[],
  chosen: Chosen | null,
  part: number,
  target: number,
): Chosen | null {
  const before = chosen?.part === part ? chosen.clicks : [];
  if (sequels(moves, { part, clicks: before }).includes(target)) {
    return { part, clicks: [...before, target] };
  }
  const isStart = !before.includes(target) && sequels(moves, { part, clicks: [] }).includes(target);
  return isStart ? { part, clicks: [target] } : null;
}
