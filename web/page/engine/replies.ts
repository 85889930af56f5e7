// What the calls of `web/front` give.

import type { Bytes } from "../kit/files";

/** Rows and columns count from 0, and the last are included. */
export interface Rect {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface Area extends Rect {
  sheet: string;
}

/** A row and a column. */
export type At = [number, number];
/** The start and the end of a part of a text. */
export type Span = [number, number];
/** An option with which a file can be read another way, and its value. */
export type Reading = [
  "delimiter" | "decimal" | "dates" | "encoding" | "locale" | "dynamic" | "cycles",
  string,
];
/** A file, and what it could not take. */
export type Saved = [Bytes, string[]];

export interface Refused {
  message: string;
  help: string | null;
  span: Span | null;
  readings: Reading[];
}

export interface Overview {
  sheets: { name: string; used: Area | null }[];
  warnings: { message: string; readings: Reading[] }[];
  warningCount: number;
  canUndo: boolean;
  canRedo: boolean;
}

export interface Cell {
  row: number;
  column: number;
  text: string;
  kind: "number" | "text" | "boolean" | "error";
  isFormula: boolean;
}

export interface CellDetails {
  entry: string;
  name: string | null;
  isCalculated: boolean;
  failure: string | null;
}

export interface Typing {
  references: { span: Span; area: Area }[];
  call: { usage: [string, string, string]; about: string } | null;
  word: Span;
  completions: { word: string; about: string }[];
  wantsValue: boolean;
}

export interface TraceNode {
  name: string;
  area: Area;
  value: string;
  formula: string | null;
  links: { to: number; isRepeated: boolean; isCircular: boolean }[];
  more: number;
}

export interface Findings {
  listed: { name: string; area: Area; severity: "error" | "warning"; message: string }[];
  count: number;
}

export type GameName = "mastermind" | "campomino" | "minesweeper";

export interface GameView {
  game: GameName;
  number: string;
  state: "playing" | "won" | "lost" | "broken";
  board: string[][];
  /** Of the pegs, or of the counts of mines, from 1 on. */
  colours: string[];
  answers: { exact: string; misplaced: string; remaining: string }[];
  turn: number | null;
  secret: string[];
  whiteIsExact: boolean;
  moves: string[][];
  mines: string;
  start: At | null;
}

export type Passages = { text: string; isFormula: boolean }[];

export interface Block {
  role: "label" | "heading" | "note" | "given" | "input" | "steps" | "answer";
  words: string | null;
  rect: Rect;
}

export interface Lesson {
  id: string;
  number: number;
  sheet: string;
  title: string;
  teaching: Passages;
  task: Passages;
  hints: Passages[];
  blocks: Block[];
  answer: Rect;
  free: Rect;
}

export interface Chapter {
  title: string;
  lessons: Lesson[];
}

/** What was typed in each cell of a lesson, in English. */
export type LessonWork = Record<string, string>;
export type Work = Record<string, LessonWork>;

export interface Mistake {
  cause: string | null;
  advice: string | null;
  slips: string[];
  review: {
    cell: string;
    inputs: [string, string][];
    values: [string, string] | null;
    steps: string | null;
  } | null;
}

export interface Verdict {
  mark: "right" | "wrong" | "empty";
  mistake: Mistake | null;
  trials: number;
  isExhaustive: boolean;
  /** What the lesson's sheet says, of the inputs that are on it. */
  sentence: string;
  checks: [...At, "empty" | "right" | "wrong" | "error" | ""][];
  lit: At[];
}

export interface Sign {
  mark: "right" | "follows" | "wrong" | "empty" | "absent";
  why?: string;
}

export interface MarkedFile {
  file: string;
  page: string;
  score: string;
  marks: Sign[];
}

export interface Gradebook {
  columns: { heading: string; title: string | null; right: number }[];
  rows: (MarkedFile | { file: string; failure: string })[];
  csv: string;
}

export interface Replies {
  deal: GameView;
  resume: GameView;
  guess: GameView;
  dig: GameView;
  flag: GameView;
  fittingCode: string[];
  safeSquare: At | null;
  formulaBehind: string;
  why: [string, string][];
  saveGame: Saved;

  open: null;
  calculate: Overview;
  enter: Area[];
  copy: Area[];
  pasteText: Area[];
  undo: Area[];
  redo: Area[];
  copyText: string;
  save: Saved;

  cells: Cell[];
  cell: CellDetails;
  locate: Area;
  typing: Typing;
  evaluate: { text: string; value: unknown };
  steps: string;
  trace: TraceNode[];
  findings: Findings;

  course: Chapter[];
  study: null;
  beginLesson: null;
  work: LessonWork;
  workInFile: Work;
  saveLessons: Saved;
  markLesson: Verdict;

  beginClass: string[];
  markFile: string | null;
  passOver: undefined;
  gradebook: Gradebook;
  handout: Saved;
}
