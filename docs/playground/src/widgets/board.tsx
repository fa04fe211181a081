/** A position's picture, with its targets over it for the pointer and the keyboard. */

import type { TargetedKeyboardEvent, VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Diagram, Point, Target } from "../engine/protocol";
import { Notes } from "./fault";
import { imageUrl } from "./image";

const ARROWS = new Map<string, Point>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

const NUDGE = 1e-5;

interface Props {
  diagram: Diagram;
  label: string;
  /** The targets that can be clicked, those of them that are tinted, and those that have been. */
  open: number[];
  offered?: number[];
  chosen: number[];
  /** Those of a move that is being shown. */
  shown?: number[];
  /** The height that a small picture is enlarged to, as far as looks well. */
  height: number;
  onClick: (target: number) => void;
  onEscape: () => void;
}

/** The nudge by the index lets the arrow keys tell apart two edges that cross in their middles. */
function centre({ points }: Target, index: number): Point {
  const mean = (axis: 0 | 1): number =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length + index * NUDGE;
  return [mean(0), mean(1)];
}

function least<T>(items: T[], cost: (item: T) => number): T | undefined {
  const costs = items.map(cost);
  const best = Math.min(...costs);
  return best < Infinity ? items[costs.indexOf(best)] : undefined;
}

export function Board(props: Props): VNode {
  const { diagram, label, offered = [], chosen, shown = [], height, onClick, onEscape } = props;
  const id = useId();
  // The keyboard's place is a point, since the targets change under it with each move.
  const [[x, y], setCursor] = useState<Point>([0, 0]);
  const open = new Set(props.open);
  const spots = diagram.targets
    .map((target, index) => ({ index, at: centre(target, index) }))
    .filter(({ index }) => open.has(index));
  const current = least(spots, ({ at }) => Math.hypot(at[0] - x, at[1] - y));

  const press = (event: TargetedKeyboardEvent<SVGSVGElement>): void => {
    const arrow = ARROWS.get(event.key);
    if (!current || event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) {
      const next = least(spots, ({ at }) => {
        const [right, down] = [at[0] - current.at[0], at[1] - current.at[1]];
        const along = right * arrow[0] + down * arrow[1];
        const across = Math.abs(right * arrow[1] + down * arrow[0]);
        return along > across / 100 ? along + 3 * across : Infinity;
      });
      setCursor((next ?? current).at);
    } else if (event.key === "Enter" || event.key === " ") {
      setCursor(current.at);
      onClick(current.index);
    } else if (event.key === "Escape") {
      onEscape();
    } else {
      return;
    }
    event.preventDefault();
  };

  const outline = (target: Target, index: number): VNode | null => {
    const states = {
      open: open.has(index),
      offered: offered.includes(index),
      chosen: chosen.includes(index),
      shown: shown.includes(index),
      current: index === current?.index,
    };
    const classes = Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []));
    if (classes.length === 0) return null;
    const common = {
      id: `${id}-${index}`,
      class: classes.join(" "),
      role: states.open ? ("option" as const) : undefined,
      "aria-label": states.open ? target.name : undefined,
      "aria-selected": states.open ? states.chosen : undefined,
      onClick: () => {
        setCursor(centre(target, index));
        onClick(index);
      },
    };
    if (target.shape === "curve") {
      const [start, ...rest] = target.points;
      return <path key={index} {...common} d={`M${start.join()} C${rest.join(" ")}`} />;
    }
    const [[left, top], [right, bottom]] = target.points;
    const size = { width: right - left, height: bottom - top, rx: target.radius };
    return <rect key={index} {...common} x={left} y={top} {...size} />;
  };

  const [width, tall] = diagram.size;
  const scale = Math.max(0.8, Math.min(1.9, height / tall));
  return (
    <div class="board">
      <div class="sheet" style={{ width: `${width * scale}px`, minWidth: `${width * 0.75}px` }}>
        <img class="drawn" src={imageUrl(diagram.svg)} alt="" width={width} height={tall} />
        <svg
          viewBox={`0 0 ${width} ${tall}`}
          role={diagram.targets.length > 0 ? "listbox" : "img"}
          tabindex={diagram.targets.length > 0 ? 0 : -1}
          aria-label={label}
          aria-activedescendant={current && `${id}-${current.index}`}
          onKeyDown={press}
        >
          {diagram.targets.map(outline)}
        </svg>
      </div>
      <Notes notes={[diagram.note]} />
    </div>
  );
}
