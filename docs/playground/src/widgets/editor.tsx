/** A position that is edited by clicking its picture. */

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Asked, useAnswer } from "../engine";
import type { Part, Question, Tool } from "../engine/protocol";
import { title } from "../words";
import { Board } from "./board";
import { Choice } from "./controls";
import { FaultMessage, Notes } from "./fault";
import { Status } from "./status";

interface Props {
  part: Part;
  picture: Asked<"editor">;
  shown?: number[];
  height: number;
  onEdit: (position: string) => void;
}

export function Editor({ part, picture, shown, height, onEdit }: Props): VNode {
  const { diagram, tools = [], notes = [] } = picture.found;
  const [toolName, setToolName] = useState("");
  const [chosen, setChosen] = useState<number[]>([]);
  const [edit, setEdit] = useState<Question<"edit"> | null>(null);
  const pointers = tools.filter(({ clicks }) => clicks > 0);
  const tool = pointers.find(({ name }) => name === toolName) ?? pointers[0];
  useLayoutEffect(() => {
    setChosen([]);
    setEdit(null);
  }, [part.game, part.position, tool?.name]);

  const edited = useAnswer(edit);
  const result = edited.isStale ? undefined : edited.found.position;
  useLayoutEffect(() => {
    if (result === undefined) return;
    setEdit(null);
    onEdit(result);
  }, [result]);

  // A click means something only in the picture of the position as it now stands.
  const isBusy =
    picture.isStale || ["working", "slow"].includes(edited.stage) || result !== undefined;
  const use = ({ name }: Tool, clicks: number[]): void => {
    if (isBusy) return;
    setChosen([]);
    setEdit({ ask: "edit", part, tool: name, clicks });
  };
  const click = (target: number): void => {
    if (isBusy || !tool?.targets.includes(target)) return;
    const clicks = [...chosen, target];
    if (clicks.length < tool.clicks) setChosen(clicks);
    else use(tool, clicks);
  };

  return (
    <div class="editor" aria-busy={isBusy}>
      <Status of={picture} />
      <Notes notes={notes} />
      {diagram && (
        <Board
          diagram={diagram}
          label={`${title(part.game)} position`}
          open={tool?.targets ?? []}
          chosen={chosen}
          shown={shown}
          height={height}
          onClick={click}
          onEscape={() => setChosen([])}
        />
      )}
      {tool && (
        <div class="row centred">
          <Choice
            label="Tool"
            options={pointers.map(({ name }) => [name, name])}
            value={tool.name}
            onChange={setToolName}
          />
          <p class="quiet help">{tool.help}</p>
        </div>
      )}
      <div class="row centred">
        {tools
          .filter(({ clicks }) => clicks === 0)
          .map((it) => (
            <button key={it.name} class="small" title={it.help} onClick={() => use(it, [])}>
              {it.name}
            </button>
          ))}
      </div>
      {/* The text that was refused is not what the user typed, so no place in it is shown. */}
      {edited.fault && <FaultMessage fault={{ ...edited.fault, place: null }} />}
    </div>
  );
}
