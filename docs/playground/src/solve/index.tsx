/** A sum that is edited, and its answer. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { go, useAddress } from "../address";
import { useAnswer } from "../engine";
import type { Catalogue, Game, Move, Part } from "../engine/protocol";
import { AFRESH, MAX_PARTS, firstExample, readParts, withParts } from "../sum";
import { Switch } from "../widgets/controls";
import { Editor } from "../widgets/editor";
import { Link } from "../widgets/link";
import { PartFields } from "../widgets/part";
import { Report } from "./report";
import { Views } from "./views";

export function Solve({ games }: Catalogue): VNode {
  const { values } = useAddress();
  const [parts, misere] = [readParts(values, games), values.get("misere") === "on"];
  const solution = useAnswer({
    ask: "solve",
    parts,
    misere,
    all_moves: values.get("all") === "on",
  });
  const [shown, setShown] = useState<Move | null>(null);
  useEffect(() => setShown(null), [solution.isStale]);

  const { value, part_values } = solution.found;
  const isAlike = solution.question?.parts.length === parts.length;
  const partValues = !isAlike ? [] : parts.length > 1 ? part_values : value && [value.shown];
  const add = (): void => {
    const last = games.find(({ name }) => name === parts.at(-1)?.game);
    go(withParts([...parts, firstExample(last ?? games[0])]));
  };
  return (
    <div class="columns" data-stale={solution.isStale}>
      <div class="stack">
        {parts.slice(0, MAX_PARTS).map((part, index) => (
          <PartCard
            key={index}
            {...{ games, parts, part, index }}
            value={partValues?.[index]}
            shown={shown?.part === index ? shown.clicks[0] : undefined}
          />
        ))}
        <div class="row spread">
          <button disabled={parts.length >= MAX_PARTS} onClick={add}>
            Add a part
          </button>
          <Switch
            label="Misère play"
            isOn={misere}
            onChange={(isOn) => go({ misere: isOn ? "on" : null, ...AFRESH })}
          />
          <Link screen="play" class="button primary">
            Play this
          </Link>
        </div>
      </div>
      <div class="stack follows">
        <Report solution={solution} onShow={setShown} />
        <Views solution={solution} />
      </div>
    </div>
  );
}

interface PartProps {
  games: Game[];
  parts: Part[];
  part: Part;
  index: number;
  value: string | undefined;
  shown: number[] | undefined;
}

function PartCard({ value, shown, ...place }: PartProps): VNode {
  const { parts, part, index } = place;
  const picture = useAnswer({ ask: "editor", ...part });
  const isSum = parts.length > 1;
  const name = isSum ? `Part ${index + 1}` : "Position";
  return (
    <section class="card" aria-label={name}>
      <div class="heading">
        <h2>{name}</h2>
        {value && <span class={isSum ? "worth" : "worth narrow"}>= {value}</span>}
        {isSum && (
          <button class="small" onClick={() => go(withParts(parts.toSpliced(index, 1)))}>
            Remove
          </button>
        )}
      </div>
      <PartFields {...place} />
      <Editor
        {...{ part, picture, shown }}
        height={isSum ? 200 : 330}
        onEdit={(position) => go(withParts(parts.with(index, { ...part, position })))}
      />
    </section>
  );
}
