/** Choosing a game, and typing or picking its position. */

import type { VNode } from "preact";
import { go, type } from "../address";
import type { Game, Part } from "../engine/protocol";
import { useWarmUp } from "../engine/warm-up";
import { firstExample, withParts } from "../sum";
import { title } from "../words";
import { Examples, Field } from "./controls";
import { Prose } from "./fault";

interface Props {
  games: Game[];
  parts: Part[];
  part: Part;
  index: number;
}

export function PartFields({ games, parts, part, index }: Props): VNode {
  const named = (name: string): Game | undefined => games.find((game) => game.name === name);
  const game = named(part.game);
  useWarmUp(part.game);
  const changed = (to: Partial<Part>) => withParts(parts.with(index, { ...part, ...to }));
  return (
    <>
      <div class="fields">
        <label class="field">
          <span>Game</span>
          <select
            value={part.game}
            onChange={(event) => go(changed(firstExample(named(event.currentTarget.value))))}
          >
            {[...games.map(({ name }) => name), ...(game ? [] : [part.game])].map((name) => (
              <option key={name} value={name}>
                {title(name)}
              </option>
            ))}
          </select>
        </label>
        <Field
          label="Position"
          value={part.position}
          onType={(position) => type(`position ${index}`, changed({ position }))}
        />
      </div>
      {game && (
        <>
          <Examples examples={game.examples} onPick={(position) => go(changed({ position }))} />
          <details class="rules">
            <summary>
              <Prose text={game.summary} /> <span class="more">How to type it</span>
            </summary>
            <p class="quiet">
              <Prose text={game.syntax} />
            </p>
          </details>
        </>
      )}
    </>
  );
}
