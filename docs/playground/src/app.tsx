/** The frame round the screens. */

import type { FunctionComponent, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { href, useAddress } from "./address";
import { Calculate } from "./calculate";
import { useCatalogue } from "./engine";
import { MEMORY_LIMITS, memoryLimit, setMemoryLimit } from "./engine/memory";
import type { Catalogue } from "./engine/protocol";
import { Learn } from "./learn";
import { Play } from "./play";
import { Solve } from "./solve";
import { Copy } from "./widgets/copy";
import { FaultMessage } from "./widgets/fault";
import { Link } from "./widgets/link";
import { capitalised } from "./words";

const SCREENS = new Map<string, FunctionComponent<Catalogue>>([
  ["solve", Solve],
  ["play", Play],
  ["calculate", Calculate],
  ["learn", Learn],
]);

export function App(): VNode {
  const address = useAddress();
  const screen = SCREENS.has(address.screen) ? address.screen : "solve";
  const Screen = SCREENS.get(screen) ?? Solve;
  const { found, fault } = useCatalogue();
  useEffect(() => {
    document.title = `${capitalised(screen)} · CGT playground`;
  }, [screen]);

  return (
    <>
      <header class="top">
        <h1>
          <img src="icon.svg" alt="" width="28" height="28" />
          CGT playground
        </h1>
        <nav aria-label="Screens">
          {[...SCREENS.keys()].map((name) => (
            <Link key={name} screen={name} isCurrent={name === screen}>
              {capitalised(name)}
            </Link>
          ))}
        </nav>
        <Copy label="Copy link" text={new URL(href(), location.href).href} />
      </header>
      <main>
        {found.games && found.functions ? (
          <Screen games={found.games} functions={found.functions} />
        ) : fault ? (
          <FaultMessage fault={fault} />
        ) : (
          <p class="quiet centred">Loading the engine…</p>
        )}
      </main>
      <footer>
        <span>Every answer is worked out exactly, on your device.</span>
        <label>
          Memory limit{" "}
          <select onChange={(event) => setMemoryLimit(Number(event.currentTarget.value))}>
            {MEMORY_LIMITS.map((limit) => (
              <option key={limit} value={limit} selected={limit === memoryLimit()}>
                {limit} MiB
              </option>
            ))}
          </select>
        </label>
      </footer>
    </>
  );
}
