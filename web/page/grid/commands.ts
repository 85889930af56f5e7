// What the tool bar and the keys can do to the selected cells.

import type { Overview, Rect } from "../engine/replies";
import { button, element } from "../kit/dom";
import type { IconName } from "../kit/icons";
import { say } from "../kit/lang";
import type { Editor } from "./editor";
import { rangeName } from "./geometry";

/** Cells that were copied. Their formulas can be pasted in the same workbook, and their text anywhere. */
export interface Copied {
  sheet: string;
  rect: Rect;
  /** What the system's clipboard was given, once it has taken it. */
  text?: string;
}

export class Commands {
  readonly toolBar: HTMLElement;
  private readonly undoButton: HTMLButtonElement;
  private readonly redoButton: HTMLButtonElement;

  constructor(private readonly editor: Editor) {
    const tool = (
      label: string,
      keys: string,
      picture: IconName,
      act: () => unknown,
      kind = "bare",
    ): HTMLButtonElement => {
      const made = button(label, act, picture, `quiet ${kind}`);
      made.title = `${label} (${keys})`;
      // A click leaves the keyboard on the grid.
      made.addEventListener(
        "click",
        (event) => event.detail > 0 && editor.grid.element.focus({ preventScroll: true }),
      );
      return made;
    };
    this.undoButton = tool(say("Undo", "Annulla"), "Ctrl+Z", "undo", this.undo);
    this.redoButton = tool(say("Redo", "Ripeti"), "Ctrl+Y", "redo", this.redo);
    this.toolBar = element(
      "div",
      { class: "tool-bar", role: "group", "aria-label": say("Editing", "Modifica") },
      this.undoButton,
      this.redoButton,
      tool(say("Copy", "Copia"), "Ctrl+C", "copy", this.copy, "shrinks"),
      tool(say("Paste", "Incolla"), "Ctrl+V", "paste", this.pasteFromButton, "shrinks"),
      tool(say("Fill down", "Riempi in basso"), "Ctrl+D", "fillDown", this.fillDown, "shrinks"),
      tool(say("Fill right", "Riempi a destra"), "Ctrl+R", "fillRight", this.fillRight, "shrinks"),
      tool(say("Clear", "Svuota"), say("Delete", "Canc"), "erase", this.clear, "shrinks"),
    );
  }

  update({ canUndo, canRedo }: Overview): void {
    this.undoButton.ariaDisabled = String(!canUndo);
    this.redoButton.ariaDisabled = String(!canRedo);
  }

  undo = (): unknown => this.editor.change(["undo"]);

  redo = (): unknown => this.editor.change(["redo"]);

  clear = (): unknown => this.editor.change(["enter", this.editor.sheet, [this.editor.range], [""]]);

  /** The selection's first row goes in its other rows. A lone row takes the one above it. */
  fillDown = (): unknown => {
    const to = this.editor.grid.selection;
    const row = to.top === to.bottom ? Math.max(0, to.top - 1) : to.top;
    return this.fill({ ...to, top: row, bottom: row }, to);
  };

  fillRight = (): unknown => {
    const to = this.editor.grid.selection;
    const column = to.left === to.right ? Math.max(0, to.left - 1) : to.left;
    return this.fill({ ...to, left: column, right: column }, to);
  };

  fill(from: Rect, to: Rect): Promise<boolean> {
    const { sheet } = this.editor;
    return this.editor.change(["copy", sheet, rangeName(from), sheet, rangeName(to)]);
  }

  copy = async (): Promise<void> => {
    const { book, sheet, range, grid } = this.editor;
    const copied: Copied = { sheet, rect: grid.selection };
    book.clipboard.copied = copied;
    this.editor.drawOutlines();
    const text = await book.engine.ask("copyText", sheet, range);
    try {
      await navigator.clipboard.writeText(text);
      copied.text = text;
    } catch {
      // Without the system's clipboard, the cells can still be pasted here.
    }
  };

  forgetCopy = (): void => {
    this.editor.book.clipboard.copied = undefined;
    this.editor.drawOutlines();
  };

  /** Pastes the copied cells, unless the system's clipboard has had another text since. */
  paste(text: string): Promise<boolean> {
    const { book, sheet, range } = this.editor;
    const copied = book.clipboard.copied;
    const isSame = (own: string): boolean => own.replaceAll("\r", "") === text.replaceAll("\r", "");
    if (copied && (copied.text === undefined || isSame(copied.text))) {
      return this.editor.change(["copy", copied.sheet, rangeName(copied.rect), sheet, range]);
    }
    return text === "" ? Promise.resolve(false) : this.editor.change(["pasteText", sheet, range, text]);
  }

  private pasteFromButton = async (): Promise<void> => {
    const { copied } = this.editor.book.clipboard;
    try {
      await this.paste(copied ? (copied.text ?? "") : await navigator.clipboard.readText());
    } catch {
      this.editor.bar.help.refuse(
        say("Copy some cells first, or press Ctrl+V.", "Prima copia delle celle, oppure premi Ctrl+V."),
      );
    }
  };
}
