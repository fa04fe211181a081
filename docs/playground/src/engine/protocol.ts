/** The questions that the crate in `engine/` takes, and its answers. */

export type Player = "left" | "right";
export type Point = [x: number, y: number];

export interface Part {
  game: string;
  position: string;
}

export interface Fault {
  message: string;
  hint?: string | null;
  /** The text before the place that is at fault, at it, and after it. */
  place?: [string, string, string] | null;
  is_out_of_memory?: boolean;
}

export interface Game {
  name: string;
  summary: string;
  syntax: string;
  examples: string[];
  /** Whether its positions are expressions. */
  is_value: boolean;
}

export interface Catalogue {
  games: Game[];
  functions: { call: string; summary: string }[];
}

/** Something in a picture that can be clicked. A click is the index of a target. */
export type Target = { name: string } & (
  | { shape: "panel"; points: [Point, Point]; radius: number }
  | { shape: "curve"; points: [Point, Point, Point, Point] }
);

export interface Diagram {
  svg: string;
  size: Point;
  note: string | null;
  targets: Target[];
}

export interface Tool {
  name: string;
  help: string;
  clicks: number;
  targets: number[];
}

/** An answer to show and to copy. One that is too long has no `text` or `latex`. */
export interface Written {
  shown: string;
  text: string | null;
  latex: string | null;
}

export interface Move {
  part: number;
  name: string;
  typed: string;
  leaves: string;
  /** Each run of clicks that stands for it. */
  clicks: number[][];
}

/** What happens when one player starts. With no winner it is a draw. */
export interface Start {
  first: Player;
  winner: Player | null;
  moves: Move[] | null;
  /** How many more there are. */
  unlisted: number;
}

export interface Solution {
  value: Written | null;
  is_short: boolean;
  note: string | null;
  part_values: string[];
  outcome: { class: string; words: string };
  /** Some of the keys of `cgt-cli solve --json`. */
  report: Record<"left_stop" | "right_stop" | "mean" | "temperature", string | null> & {
    atomic_weight: string | null;
    genus?: string | null;
  };
  starts: Start[];
  has_all_moves: boolean;
}

export interface Match {
  parts: Part[];
  misere: boolean;
  person: Player;
  first: Player;
  moves: string[];
}

export interface Standing {
  diagrams: Diagram[];
  played: string[];
  expected: Player | null;
  winner: Player | null;
  to_move: Player;
  moves: Move[];
  has_more_moves: boolean;
}

export interface Advice {
  move: Move;
  wins: boolean;
  draws: boolean;
}

export type View = "parts" | "position" | "options" | "thermograph" | "tree";

export type Figure =
  | { of: "sum"; parts: Part[]; show: View }
  | { of: "form"; form: string }
  | { of: "census" }
  | { of: "brackets"; family: string[] };

export type Subject =
  | { of: "sum"; parts: Part[]; misere: boolean }
  /** The lines may set its variables. */
  | { of: "expression"; expression: string; lines: string[] };

export type Order = "first" | "last";

export type Step = [action: string, reason: string, form: string];

export interface Explanation {
  text: string;
  /** Null unless the argument is a reduction. */
  reduction: { form: string; steps: Step[]; is_misere: boolean } | null;
}

export interface Line {
  answer?: Written;
  fault?: Fault;
  notes: string[];
}

export type AnyQuestion =
  | { ask: "catalogue" }
  | ({ ask: "editor" } & Part)
  | { ask: "edit"; part: Part; tool: string; clicks: number[] }
  | { ask: "solve"; parts: Part[]; misere: boolean; all_moves: boolean }
  | { ask: "figure"; figure: Figure; tikz: boolean }
  | ({ ask: "play" } & Match)
  | ({ ask: "advice" } & Match)
  | { ask: "calculate"; lines: string[] }
  | { ask: "explain"; subject: Subject; order: Order | null }
  | { ask: "warm_up"; game: string; round: number };

interface Answers {
  catalogue: Catalogue;
  editor: { diagram: Diagram; tools: Tool[]; notes: string[] };
  edit: { position: string };
  solve: Solution;
  figure: { file: string };
  play: Standing;
  advice: Advice;
  /** By the index of the line. */
  calculate: Record<number, Line>;
  explain: Explanation;
  warm_up: object;
}

export type Name = keyof Answers;
export type Question<N extends Name> = AnyQuestion & { ask: N };
export type Answer<N extends Name> = Answers[N];

export interface Progress {
  positions: number;
  mebibytes: number;
}

/** What the page posts to a worker: first the module, and then one question at a time. */
export type Request = { module: WebAssembly.Module } | { question: string; mebibytes: number };

/** What a worker posts, in JSON. `found` has some keys of the answer, and `ended` comes last. */
export type Message =
  | { is: "found"; it: object }
  | { is: "progress"; it: Progress }
  | { is: "failed"; it: Fault }
  | { is: "ended"; it: { mebibytes: number; has_crashed: boolean } };
