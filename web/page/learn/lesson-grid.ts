// How a lesson's cells are laid out and drawn.

import type { At, Block, Cell, Lesson, Rect, Verdict } from "../engine/replies";
import { Axis, LETTER, holds } from "../grid/geometry";
import type { Layout, Look } from "../grid/grid";
import { say } from "../kit/lang";

/** The pixels that a lesson's columns share. */
const WIDTH = 700;

export class LessonGrid {
  readonly layout: Layout;
  readonly used: Rect;
  verdict?: Verdict;
  private readonly blocks: Block[];

  constructor({ blocks, free }: Lesson) {
    const label = say("Free cells, for your own steps", "Celle libere, per i tuoi passaggi");
    this.blocks = [
      ...blocks,
      { role: "steps", words: null, rect: free },
      { role: "label", words: label, rect: { ...free, left: free.left - 1, right: free.left - 1 } },
    ];
    const top = Math.min(...blocks.map(({ rect }) => rect.top));
    const bottom = Math.max(...blocks.map(({ rect }) => rect.bottom));
    const rows = new Axis(free.bottom + 1, 32);
    const columns = new Axis(free.right + 1, WIDTH / (free.right - free.left + 1));
    // The sheet has its words above the cells and its check below them. Here those are outside the grid.
    for (let row = 0; row < free.top; row++) {
      const isEmpty = !blocks.some(({ rect }) => row >= rect.top && row <= rect.bottom);
      if (row < top || row > bottom + 1) rows.sizes.set(row, 0);
      else if (isEmpty) rows.sizes.set(row, 20);
    }
    const isNarrow = innerWidth < 600;
    columns.sizes.set(0, isNarrow ? 0 : 22).set(1, isNarrow ? 100 : 140);
    this.layout = { rows, columns };
    this.used = { top, left: 1, bottom: free.bottom, right: free.right };
  }

  look(at: At, cell: Cell | undefined): Look {
    const block = this.blocks.find(({ rect }) => holds(rect, at));
    if (!block) return { text: "", classes: "" };
    if (block.words !== null)
      return { text: block.words, classes: `words ${block.role}`, merged: block.rect };
    const isHere = ([row, column]: [...At, ...unknown[]]): boolean => row === at[0] && column === at[1];
    const check = this.verdict?.checks.find(isHere)?.[2];
    let standing = "";
    if (check === "wrong" || check === "error") standing = "wrong";
    else if (check && this.verdict?.mark === "right") standing = "right";
    const meanings: Record<string, string> = {
      input: say("yellow: a value to change", "gialla: un valore da cambiare"),
      answer: say("blue: your answer", "azzurra: la tua risposta"),
      steps: say("grey: free", "grigia: libera"),
      right: say("your answer, right", "la tua risposta, giusta"),
      wrong: say("your answer, wrong", "la tua risposta, sbagliata"),
    };
    const text = cell?.text ?? "";
    const traits = [
      standing,
      cell?.kind === "error" && "error",
      this.verdict?.lit.some(isHere) && "shines",
      text.length * LETTER > this.layout.columns.size(at[1]) && "long",
    ];
    const classes = ["boxed", block.role, ...traits.filter(Boolean)].join(" ");
    return { text, classes, meaning: meanings[standing || block.role] };
  }
}
