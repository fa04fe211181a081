/** Asking the engine, which runs in workers. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import moduleUrl from "../../generated/engine_bg.wasm?url";
import { memoryLimit } from "./memory";
import type { Answer, AnyQuestion, Fault, Game, Name, Part, Progress, Question } from "./protocol";
import { type Job, Queue } from "./queue";

/** The last answer stays this long while the next is found, so that the page does not flicker. */
const PATIENCE_MS = 250;

const module = WebAssembly.compileStreaming(fetch(moduleUrl));
// Pictures have their own worker, so that a position can be edited while it is being solved.
const [pictures, answers] = [new Queue(module), new Queue(module)];
pictures.start();
answers.start();

let games: Game[] = [];

/** The page asks this first, and nothing else until it has the answer. */
export function useCatalogue(): Asked<"catalogue"> {
  const catalogue = useAnswer({ ask: "catalogue" });
  games = catalogue.found.games ?? games;
  return catalogue;
}

/** An abstract value is an expression, so even to read it may take any time. */
export function isQuickToDraw({ game }: Part): boolean {
  return !games.some(({ name, is_value }) => is_value && name === game);
}

function queueOf(question: AnyQuestion): Queue {
  if (question.ask === "figure" && question.figure.of === "sum") {
    const { show, parts } = question.figure;
    return show === "parts" && parts.every(isQuickToDraw) ? pictures : answers;
  }
  if (question.ask === "editor") return isQuickToDraw(question) ? pictures : answers;
  return question.ask === "edit" || question.ask === "catalogue" ? pictures : answers;
}

/** Asks, and gives a function that withdraws the question. */
function submit(question: AnyQuestion, listener: Omit<Job, "question" | "limit">): () => void {
  const job = { question: JSON.stringify(question), limit: memoryLimit(), ...listener };
  queueOf(question).add(job);
  return () => queueOf(question).withdraw(job);
}

/** For a question that follows from one that has been answered, and so is quick. */
export function ask<N extends Name>(question: Question<N>): Promise<Answer<N> | { fault: Fault }> {
  const found = {} as Answer<N>;
  return new Promise((resolve) =>
    submit(question, {
      onFound: (keys) => Object.assign(found, keys),
      onProgress: () => undefined,
      onEnd: (fault) => resolve(fault ? { fault } : found),
      onCancel: () => resolve({ fault: { message: "cancelled" } }),
    }),
  );
}

interface State<N extends Name> {
  key: string;
  /** The question that `found` and `fault` belong to. */
  question: Question<N> | null;
  found: Partial<Answer<N>>;
  fault: Fault | null;
  progress: Progress | null;
  stage: "working" | "slow" | "ended" | "cancelled";
}

export interface Asked<N extends Name> extends Omit<State<N>, "key"> {
  /** Whether this is still the answer to an earlier question. Nothing may then be done with it. */
  isStale: boolean;
  cancel: () => void;
  retry: () => void;
}

/** The answer to a question, as far as it is known. With `null`, nothing is asked. */
export function useAnswer<N extends Name>(question: Question<N> | null): Asked<N> {
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([question, attempt]);
  const stage = question ? "working" : "ended";
  const blank: State<N> = { key, question, found: {}, fault: null, progress: null, stage };
  const [state, setState] = useState(blank);
  // One change after another must not keep an old answer on the page.
  const staleSince = useRef<number | null>(null);

  useLayoutEffect(() => {
    const own = { ...blank, found: {} };
    const show = (change: Partial<State<N>> = {}): void => {
      staleSince.current = null;
      setState({ ...Object.assign(own, change), found: { ...own.found } });
    };
    if (!question) {
      show();
      return;
    }
    staleSince.current ??= performance.now();
    const patience = staleSince.current + PATIENCE_MS - performance.now();
    const timer = setTimeout(() => show({ stage: "slow" }), patience);
    let soon: number | undefined;
    const end = (change: Partial<State<N>>): void => {
      clearTimeout(timer);
      show(change);
    };
    const withdraw = submit(question, {
      onFound: (keys) => {
        Object.assign(own.found, keys);
        // Keys that come in a run are drawn once.
        soon ??= window.setTimeout(() => {
          soon = undefined;
          show();
        });
      },
      onProgress: (progress) => show({ progress }),
      onEnd: (fault) => end({ fault, stage: "ended" }),
      onCancel: () => end({ stage: "cancelled" }),
    });
    return () => {
      clearTimeout(timer);
      clearTimeout(soon);
      withdraw();
    };
  }, [key]);

  const isStale = question !== null && state.key !== key;
  return {
    ...(question ? state : blank),
    ...(isStale && { stage: "working" }),
    isStale,
    cancel: () => question && queueOf(question).cancel(),
    retry: () => setAttempt(attempt + 1),
  };
}
