// The keyboard on a grid.

import type { At, Rect } from "../engine/replies";
import type { Editor } from "./editor";

export const ARROWS: Record<string, At> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Acts on a key, and tells whether it was one of the grid's. Tab is not, and so leaves the grid. */
export function pressKey(editor: Editor, event: KeyboardEvent): boolean {
  const { grid, commands } = editor;
  // Windows tells AltGr, with which an Italian keyboard types # and @, as Ctrl with Alt.
  const isControl = (event.ctrlKey && !event.altKey) || event.metaKey;
  const from = event.shiftKey ? grid.corner : grid.active;
  const to = destination(editor, event.key, from, isControl);
  if (to) {
    editor.select(event.shiftKey ? grid.active : to, to);
    return true;
  }
  const { top, left, bottom, right } = editor.used;
  const withControl: Record<string, () => unknown> = {
    a: () => editor.select([top, left], [bottom, right]),
    c: commands.copy,
    d: commands.fillDown,
    r: commands.fillRight,
    y: commands.redo,
    z: event.shiftKey ? commands.redo : commands.undo,
  };
  const plain: Record<string, () => unknown> = {
    Enter: () => editor.bar.begin(),
    F2: () => editor.bar.begin(),
    Delete: commands.clear,
    Backspace: commands.clear,
    Escape: commands.forgetCopy,
  };
  const act = isControl ? withControl[event.key.toLowerCase()] : plain[event.key];
  if (act) act();
  else if (!isControl && [...event.key].length === 1) editor.bar.begin(event.key);
  else return false;
  return true;
}

function destination(
  { grid, used }: Editor,
  key: string,
  [row, column]: At,
  isControl: boolean,
): At | undefined {
  const { rows, columns } = grid.layout;
  const page = Math.max(1, Math.floor(grid.element.clientHeight / rows.size(row)) - 2);
  const arrow = ARROWS[key];
  if (arrow && isControl) return edge(used, [row, column], arrow);
  if (arrow) return [rows.step(row, arrow[0]), columns.step(column, arrow[1])];
  if (key === "PageUp" || key === "PageDown")
    return [rows.step(row, key === "PageUp" ? -page : page), column];
  if (key === "Home") return [isControl ? rows.at(0) : row, columns.at(0)];
  if (key === "End") return [isControl ? used.bottom : row, used.right];
  return undefined;
}

function edge(used: Rect, [row, column]: At, [down, right]: At): At {
  if (down !== 0) return [down < 0 ? used.top : used.bottom, column];
  return [row, right < 0 ? used.left : used.right];
}
