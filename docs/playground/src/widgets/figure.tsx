/** One of the core's figures, and its files. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ask, useAnswer } from "../engine";
import type { Fault, Figure } from "../engine/protocol";
import { FaultMessage } from "./fault";
import { imageUrl } from "./image";
import { Status } from "./status";

/** A wider figure scrolls on a phone, where its text would otherwise be too small. */
const WIDE = 660;

interface Props {
  figure: Figure;
  /** What it is, for a screen reader and for the name of its file. */
  name: string;
  /** Whether it only illustrates some text, and so is left out if it cannot be drawn. */
  isAside?: boolean;
}

export function LiveFigure({ figure, name, isAside }: Props): VNode {
  const drawing = useAnswer({ ask: "figure", figure, tikz: false });
  const [width, setWidth] = useState(0);
  const { file } = drawing.found;
  return (
    <figure aria-busy={drawing.stage === "working"} data-stale={drawing.isStale}>
      {!(isAside && drawing.fault) && <Status of={drawing} />}
      {file && (
        <div class="scrolls">
          <img
            class="drawn"
            src={imageUrl(file)}
            alt={name}
            style={{ minWidth: `${width > WIDE ? width * 0.75 : 0}px` }}
            onLoad={(event) => setWidth(event.currentTarget.naturalWidth)}
          />
        </div>
      )}
      {file && !isAside && <Downloads figure={figure} name={name} />}
    </figure>
  );
}

function Downloads({ figure, name }: Props): VNode {
  const [fault, setFault] = useState<Fault | null>(null);
  const download = async (tikz: boolean): Promise<void> => {
    const answer = await ask({ ask: "figure", figure, tikz });
    setFault("fault" in answer ? answer.fault : null);
    if ("fault" in answer) return;
    const link = document.createElement("a");
    const type = tikz ? "application/x-tex" : "image/svg+xml";
    link.href = URL.createObjectURL(new Blob([answer.file], { type }));
    link.download = `${name.toLowerCase().replaceAll(" ", "-")}.${tikz ? "tex" : "svg"}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  return (
    <figcaption class="row centred">
      <button class="small" onClick={() => void download(false)}>
        Download SVG
      </button>
      <button class="small" onClick={() => void download(true)}>
        Download TikZ
      </button>
      {fault && <FaultMessage fault={fault} />}
    </figcaption>
  );
}
