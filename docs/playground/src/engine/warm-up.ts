import { useEffect } from "preact/hooks";
import { ask } from ".";

const ROUNDS = 16;
const warmed = new Set<string>();

/** Once for each game: see `engine/src/warm_up.rs`. Each round takes its turn behind the questions. */
export function useWarmUp(game: string): void {
  useEffect(() => {
    if (warmed.has(game)) return;
    warmed.add(game);
    void (async () => {
      for (let round = 0; round < ROUNDS; round += 1) await ask({ ask: "warm_up", game, round });
    })();
  }, [game]);
}
