// The mouse and the finger on a grid.

import type { At, Rect } from "../engine/replies";
import { between } from "./geometry";
import type { Grid } from "./grid";

export interface Gestures {
  press(at: At, withShift: boolean): void;
  /** The pointer has gone on from the pressed cell to another. */
  drag(at: At): void;
  /** A double click, or a tap on the cell that is selected already. */
  open(): void;
  /** A click on the letter of this cell's column, or on the number of its row. */
  pickLine(at: At, isColumn: boolean): void;
  /** The handle is being pulled so that the selection would fill these cells, or was let go. */
  pull(filled: Rect, isLetGo: boolean): void;
}

export function watchPointer(grid: Grid, gestures: Gestures): void {
  const view = grid.element;
  const isOnCell = (event: Event): boolean => (event.target as Element).closest('[role="gridcell"]') !== null;
  let isTouch = false;

  /** Follows the pointer until it is let go. */
  const track = (start: PointerEvent, move: (at: At) => void, end?: (at: At) => void): void => {
    const until = new AbortController();
    let last = grid.cellAt(start);
    const moved = (event: PointerEvent): void => {
      const at = grid.cellAt(event);
      if (String(at) === String(last)) return;
      last = at;
      grid.reveal(at);
      move(at);
    };
    addEventListener("pointermove", moved, { signal: until.signal });
    addEventListener("pointerup", () => end?.(last), { signal: until.signal });
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => until.abort(), { signal: until.signal });
  };

  view.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
    if (event.button !== 0) return;
    if (event.target === grid.handle) {
      const from = grid.selection;
      let filled = from;
      view.setPointerCapture(event.pointerId);
      track(
        event,
        (at) => gestures.pull((filled = pulled(from, at)), false),
        () => gestures.pull(filled, true),
      );
    } else if (!isTouch && isOnCell(event)) {
      gestures.press(grid.cellAt(event), event.shiftKey);
      track(event, gestures.drag);
    }
  });
  // The focus stays in the formula bar while a formula points at cells.
  view.addEventListener("mousedown", (event) => event.target !== view && event.preventDefault());
  // A finger that comes down may be about to scroll, so only its tap counts.
  view.addEventListener("click", (event) => {
    const at = grid.cellAt(event);
    const { role } = event.target as Element;
    if (role === "columnheader" || role === "rowheader") gestures.pickLine(at, role === "columnheader");
    if (!isTouch || !isOnCell(event)) return;
    if (String(at) === String(grid.active)) gestures.open();
    else gestures.press(at, false);
  });
  view.addEventListener("dblclick", (event) => !isTouch && isOnCell(event) && gestures.open());
}

/**
 * The cells from a selection as far as the pointer. A copy repeats from its top left, so only a single
 * row can be pulled up, and only a single column to the left.
 */
function pulled({ top, left, bottom, right }: Rect, [row, column]: At): Rect {
  const first: At = [
    top === bottom ? Math.min(top, row) : top,
    left === right ? Math.min(left, column) : left,
  ];
  return between(first, [Math.max(bottom, row), Math.max(right, column)]);
}
