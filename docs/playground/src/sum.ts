/** The sum that Solve and Play share, as the address has it. */

import type { Changes } from "./address";
import type { Game, Part } from "./engine/protocol";

/** The engine refuses more. */
export const MAX_PARTS = 24;

export function firstExample(game: Game | undefined): Part {
  return { game: game?.name ?? "", position: game?.examples[0] ?? "" };
}

/** A position with no game of its own is of the game before it. */
export function readParts(given: URLSearchParams, games: Game[]): Part[] {
  const hasSum = given.has("game") || given.has("position");
  const values = hasSum ? given : new URLSearchParams(document.body.dataset.opening);
  const [names, positions] = [values.getAll("game"), values.getAll("position")];
  return Array.from({ length: Math.max(1, names.length, positions.length) }, (_, index) => {
    const game = names[index] ?? names.at(-1) ?? firstExample(games[0]).game;
    const example = firstExample(games.find(({ name }) => name === game));
    return { game, position: positions[index] ?? example.position };
  });
}

/** What was done with the last sum does not apply to another. */
export const AFRESH: Changes = { move: null, all: null, "why.step": null };

export function withParts(parts: Part[]): Changes {
  return {
    game: parts.map(({ game }) => game),
    position: parts.map(({ position }) => position),
    ...AFRESH,
  };
}
