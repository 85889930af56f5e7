// Draws cells and a selection. Only the cells in sight are in the document, however many there are.

import type { At, Rect } from "../engine/replies";
import { element, fill, unseen } from "../kit/dom";
import { type Axis, between, cellName, columnName, holds } from "./geometry";

/** The height of the column letters. */
const HEAD = 26;
/** Browsers lay out nothing much taller. Beyond it, a pixel of scrolling passes more than one. */
const TALLEST = 15_000_000;
/** A grid with no more cells than this is drawn whole. */
const SMALL = 600;

/** How a cell is drawn. */
export interface Look {
  text: string;
  classes: string;
  /** What its colour says, for a screen reader. */
  meaning?: string;
  /** The cells that it covers, if more than itself. */
  merged?: Rect;
}

export interface Layout {
  rows: Axis;
  columns: Axis;
}

/** An outline around some cells. */
export interface Outline {
  rect: Rect;
  classes: string;
  text?: string;
}

export class Grid {
  readonly element: HTMLElement;
  readonly handle = element("div", "fill-handle");
  /** Where typing goes, and the other corner of the selection. */
  active: At = [0, 0];
  corner: At = [0, 0];
  /** The cells that are drawn. */
  inDocument: Rect = between([0, 0], [0, 0]);
  onScroll = (): void => {};

  private readonly head = element("div", { class: "grid-head", role: "row", "aria-rowindex": 1 });
  private readonly body = element("div", { class: "grid-body", role: "presentation" });
  private readonly overlay = element("div", { class: "grid-overlay", "aria-hidden": true });
  private readonly canvas = element(
    "div",
    { class: "grid-canvas", role: "presentation" },
    this.head,
    this.body,
    this.overlay,
  );
  /** The rows that are in the document, by their number. */
  private readonly drawn = new Map<number, HTMLElement>();
  private outlines: Outline[] = [];
  /** The width of the row numbers. */
  private side = 0;

  constructor(
    label: string,
    readonly layout: Layout,
    private readonly look: (at: At) => Look,
  ) {
    const attributes = {
      class: "grid",
      role: "grid",
      tabindex: 0,
      "aria-label": label,
      "aria-multiselectable": true,
    };
    this.element = element("div", attributes, this.canvas);
    this.element.addEventListener("scroll", () => this.follow(), { passive: true });
    new ResizeObserver(() => requestAnimationFrame(() => this.follow())).observe(this.element);
  }

  get selection(): Rect {
    return between(this.active, this.corner);
  }

  /** Draws all anew, after a change to the cells or to the layout. */
  draw(): void {
    const { rows, columns } = this.layout;
    this.side = Math.max(28, 12 + 8 * String(rows.count).length);
    this.element.style.setProperty("--side", `${this.side}px`);
    this.element.ariaRowCount = String(rows.count + 1);
    this.element.ariaColCount = String(columns.count + 1);
    this.canvas.style.width = `${this.side + columns.start(columns.count)}px`;
    this.canvas.style.height = `${HEAD + Math.min(TALLEST, rows.start(rows.count))}px`;
    this.drawn.clear();
    this.follow();
  }

  select(active: At, corner: At): void {
    [this.active, this.corner] = [active, corner];
    this.drawSelection();
  }

  outline(outlines: Outline[]): void {
    this.outlines = outlines;
    this.drawSelection();
  }

  /** Scrolls as little as brings a cell into sight. */
  reveal([row, column]: At): void {
    const { rows, columns } = this.layout;
    const view = this.element;
    if (view.clientWidth === 0) return;
    const within = (now: number, axis: Axis, index: number, room: number): number =>
      Math.min(axis.start(index), Math.max(now, axis.start(index + 1) - room));
    view.scrollTop = within(view.scrollTop * this.scale, rows, row, view.clientHeight - HEAD) / this.scale;
    view.scrollLeft = within(view.scrollLeft, columns, column, view.clientWidth - this.side);
  }

  /** The cell under the pointer, or the nearest. */
  cellAt({ clientX, clientY }: MouseEvent): At {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [
      this.layout.rows.at(clientY - top - HEAD + this.skipped),
      this.layout.columns.at(clientX - left - this.side),
    ];
  }

  /** How many pixels of rows a pixel of scrolling passes. */
  private get scale(): number {
    const height = this.layout.rows.start(this.layout.rows.count);
    const room = this.element.clientHeight - HEAD;
    return height > TALLEST ? (height - room) / (TALLEST - room) : 1;
  }

  /** How much further down the rows in sight are than the scrolling says. */
  private get skipped(): number {
    // Reading the scrolling makes the browser lay the page out, which most grids can be spared.
    if (this.layout.rows.start(this.layout.rows.count) <= TALLEST) return 0;
    return Math.round(this.element.scrollTop * (this.scale - 1));
  }

  private inSight(): Rect {
    const { rows, columns } = this.layout;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    if (rows.count * columns.count <= SMALL) return between([0, 0], [rows.count - 1, columns.count - 1]);
    // A margin is drawn too, which a fast scroll shows before the next frame.
    const top = scrollTop + this.skipped;
    return between(
      [rows.at(top - 150), columns.at(scrollLeft - 300)],
      [rows.at(top + clientHeight + 150), columns.at(scrollLeft + clientWidth + 100)],
    );
  }

  /** Brings the document up to date with the scrolling, and keeps the rows that are still good. */
  private follow(): void {
    const { rows, columns } = this.layout;
    const now = this.inSight();
    const skipped = this.skipped;
    const shown = columns.shown(now.left, now.right);
    if (now.left !== this.inDocument.left || now.right !== this.inDocument.right || skipped > 0)
      this.drawn.clear();
    if (this.drawn.size === 0) {
      fill(
        this.head,
        element("div", { class: "grid-corner", "aria-hidden": true }),
        ...shown.map((column) => this.columnHeader(column)),
      );
      fill(this.body);
    }
    this.inDocument = now;
    for (const [row, line] of this.drawn) {
      if (row >= now.top && row <= now.bottom) continue;
      line.remove();
      this.drawn.delete(row);
    }
    let above: HTMLElement | undefined;
    for (const row of rows.shown(now.top, now.bottom)) {
      let line = this.drawn.get(row);
      if (!line) {
        line = this.rowElement(row, shown, skipped);
        this.drawn.set(row, line);
        if (above) above.after(line);
        else this.body.prepend(line);
      }
      above = line;
    }
    this.drawSelection();
    this.onScroll();
  }

  /** The style that puts an element on these columns. */
  private across(left: number, right: number): string {
    const { columns } = this.layout;
    return `left:${this.side + columns.start(left)}px;width:${columns.start(right + 1) - columns.start(left)}px;`;
  }

  /** The style that puts an element on these rows. */
  private down(top: number, bottom: number, skipped: number): string {
    const { rows } = this.layout;
    return `top:${HEAD + rows.start(top) - skipped}px;height:${rows.start(bottom + 1) - rows.start(top)}px;`;
  }

  private columnHeader(column: number): HTMLElement {
    const attributes = {
      role: "columnheader",
      "aria-colindex": column + 2,
      style: this.across(column, column),
    };
    return element("div", attributes, columnName(column));
  }

  private rowElement(row: number, columns: number[], skipped: number): HTMLElement {
    const looks = columns.map((column) => this.look([row, column]));
    const cells = columns.map((column, place) => {
      const { text, classes, meaning, merged } = looks[place] as Look;
      if (merged && (merged.top !== row || merged.left !== column)) return null;
      const height = merged
        ? `height:${this.layout.rows.start(merged.bottom + 1) - this.layout.rows.start(row)}px`
        : "";
      const style = this.across(column, merged?.right ?? column) + height;
      const words = text === "" ? null : element("span", {}, text);
      if (words && classes.includes("runs-on")) {
        // As in any spreadsheet, a text runs on over the empty cells on its right.
        const end =
          columns[looks.findIndex((look, other) => other > place && look.text !== "")] ??
          this.inDocument.right + 1;
        words.style.maxWidth = `${this.layout.columns.start(end) - this.layout.columns.start(column) - 8}px`;
      }
      const attributes = {
        role: "gridcell",
        id: `cell-${cellName([row, column])}`,
        "aria-colindex": column + 2,
      };
      return element(
        "div",
        { ...attributes, class: classes, style },
        words,
        meaning && unseen(` (${meaning})`),
      );
    });
    const number = element("div", { role: "rowheader", "aria-colindex": 1 }, String(row + 1));
    const attributes = {
      class: "grid-row",
      role: "row",
      "aria-rowindex": row + 2,
      style: this.down(row, row, skipped),
    };
    return element("div", attributes, number, ...cells);
  }

  private drawSelection(): void {
    const [selection, skipped] = [this.selection, this.skipped];
    const box = ({ rect, classes, text }: Outline): HTMLElement => {
      const bottom = Math.min(rect.bottom, this.inDocument.bottom + 1, this.layout.rows.count - 1);
      const right = Math.min(rect.right, this.layout.columns.count - 1);
      const top = Math.max(rect.top, this.inDocument.top - 1);
      const style =
        top > bottom || rect.left > right
          ? "display:none"
          : this.across(rect.left, right) + this.down(top, bottom, skipped);
      return element("div", { class: classes, style }, text && element("span", {}, text));
    };
    const selected = box({ rect: selection, classes: "selected" });
    selected.append(this.handle);
    fill(
      this.overlay,
      selected,
      box({ rect: between(this.active, this.active), classes: "active" }),
      ...this.outlines.map(box),
    );

    const columnOf = (cell: Element): number => Number(cell.ariaColIndex) - 2;
    for (const letter of this.head.children)
      letter.classList.toggle("lit", holds(selection, [selection.top, columnOf(letter)]));
    for (const cell of this.body.querySelectorAll("[aria-selected]")) cell.ariaSelected = null;
    for (const [row, line] of this.drawn) {
      const isSelected = holds(selection, [row, selection.left]);
      line.firstElementChild?.classList.toggle("lit", isSelected);
      if (!isSelected) continue;
      for (const cell of line.children)
        if (holds(selection, [row, columnOf(cell)])) cell.ariaSelected = "true";
    }
    const { merged } = this.look(this.active);
    const id = `cell-${cellName(merged ? [merged.top, merged.left] : this.active)}`;
    if (this.body.querySelector(`#${id}`)) this.element.setAttribute("aria-activedescendant", id);
    else this.element.removeAttribute("aria-activedescendant");
  }
}
