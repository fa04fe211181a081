/** A game against perfect play, and its settings. */

import type { VNode } from "preact";
import { type Changes, go, useAddress } from "../address";
import type { Catalogue, Match, Player } from "../engine/protocol";
import { AFRESH, MAX_PARTS, readParts } from "../sum";
import { Choice, Switch } from "../widgets/controls";
import { Link } from "../widgets/link";
import { PartFields } from "../widgets/part";
import { Game } from "./game";

const SIDES = [
  ["left", "Left"],
  ["right", "Right"],
] as const;

export function Play({ games }: Catalogue): VNode {
  const { values } = useAddress();
  const side = (name: string): Player => (values.get(name) === "right" ? "right" : "left");
  const match: Match = {
    parts: readParts(values, games),
    misere: values.get("misere") === "on",
    person: side("as"),
    first: side("first"),
    moves: values.getAll("move"),
  };
  const { parts, misere, person, first } = match;
  const hasSpoilers = values.get("spoilers") !== "off";
  const restart = (changes: Changes): void => go({ ...changes, ...AFRESH });

  return (
    <div class="columns wide-first">
      <Game match={match} hasSpoilers={hasSpoilers} />
      <section class="card" aria-label="Settings">
        <h2>Settings</h2>
        <div class="row spread">
          You play
          <Choice
            label="You play"
            options={SIDES}
            value={person}
            onChange={(as) => restart({ as })}
          />
        </div>
        <div class="row spread">
          First move
          <Choice
            label="First move"
            options={SIDES}
            value={first}
            onChange={(player) => restart({ first: player })}
          />
        </div>
        <div class="row spread">
          <Switch
            label="Misère play"
            isOn={misere}
            onChange={(isOn) => restart({ misere: isOn ? "on" : null })}
          />
          <Switch
            label="Spoilers"
            isOn={hasSpoilers}
            onChange={(isOn) => go({ spoilers: isOn ? null : "off" })}
          />
        </div>
        {parts.slice(0, MAX_PARTS).map((part, index) => (
          <div key={index} class="setting stack tight">
            {parts.length > 1 && <h2>Part {index + 1}</h2>}
            <PartFields {...{ games, parts, part, index }} />
          </div>
        ))}
        <Link screen="solve">Edit the position, and see its value</Link>
      </section>
    </div>
  );
}
