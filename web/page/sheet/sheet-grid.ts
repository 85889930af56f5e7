// How a sheet of any workbook is laid out and drawn.

import type { Cell, Rect } from "../engine/replies";
import { Axis, LETTER } from "../grid/geometry";
import type { Layout, Look } from "../grid/grid";

const [ROWS, COLUMNS] = [1_048_576, 16_384];
const WIDEST = 260;

export class SheetGrid {
  readonly layout: Layout = { rows: new Axis(1, 26), columns: new Axis(1, 88) };
  readonly used: Rect = { top: 0, left: 0, bottom: 0, right: 0 };

  /** Makes room for these cells, and for more beyond them. Tells whether the grid has grown. */
  reach({ bottom, right }: Rect): boolean {
    const { rows, columns } = this.layout;
    const before = rows.count + columns.count;
    rows.count = Math.min(ROWS, Math.max(rows.count, bottom + 100));
    columns.count = Math.min(COLUMNS, Math.max(columns.count, right + 10, 26));
    return rows.count + columns.count > before;
  }

  /** Widens columns for what cannot run on into the next one. */
  fit(cells: Cell[]): void {
    const { columns } = this.layout;
    for (const [place, { row, column, text, kind }] of cells.entries()) {
      const next = cells[place + 1];
      if (kind === "text" && !(next?.row === row && next.column === column + 1)) continue;
      const width = Math.min(WIDEST, Math.ceil(text.length * (kind === "text" ? 0.9 : 1) * LETTER) + 14);
      if (width > columns.size(column)) columns.sizes.set(column, width);
    }
  }

  look(cell: Cell | undefined): Look {
    if (!cell) return { text: "", classes: "" };
    const { text, kind, column, isFormula } = cell;
    // Clipping is most of the cost of painting a cell, so a text that surely fits is spared it.
    const fits = text.length * LETTER * (kind === "text" ? 1.3 : 1) + 10 <= this.layout.columns.size(column);
    const traits = [
      kind === "text" ? !fits && "runs-on" : kind,
      fits && !text.includes("\n") && "fits",
      isFormula && "calculated",
    ];
    return { text, classes: traits.filter(Boolean).join(" ") };
  }
}
