import type { VNode } from "preact";
import type { Move } from "../engine/protocol";

/** A move in a few words. A game with no names for its moves names the position that they leave. */
export function moveText({ name, leaves, part }: Move, isSum: boolean): string {
  return (name === leaves ? `moving to ${name}` : name) + (isSum ? ` in part ${part + 1}` : "");
}

interface Props {
  label: string;
  moves: Move[];
  isSum: boolean;
  /** The pointer or the focus is on this move, or has left it. */
  onShow: (move: Move | null) => void;
  onPick: (move: Move) => void;
}

export function Moves({ label, moves, isSum, onShow, onPick }: Props): VNode {
  return (
    <div class="moves" role="group" aria-label={label}>
      {moves.map((move, index) => (
        <button
          key={index}
          class="small"
          title={`Leaves ${move.leaves}`}
          onMouseEnter={() => onShow(move)}
          onMouseLeave={() => onShow(null)}
          onFocus={() => onShow(move)}
          onBlur={() => onShow(null)}
          onClick={() => onPick(move)}
        >
          {moveText(move, isSum)}
        </button>
      ))}
    </div>
  );
}
