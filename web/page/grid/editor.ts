// One sheet of a workbook, with a name box, a formula bar and a tool bar. Learn and Sheet both use it.

import type { Engine } from "../engine/engine";
import { Refusal, Stopped, messageOf } from "../engine/failures";
import type { Call } from "../engine/messages";
import type { Area, At, Cell, CellDetails, Overview, Rect } from "../engine/replies";
import { element } from "../kit/dom";
import { say } from "../kit/lang";
import { sentence } from "../kit/notices";
import { Commands, type Copied } from "./commands";
import { FormulaBar } from "./formula-bar";
import { between, cellName, contains, rangeName } from "./geometry";
import { Grid, type Layout, type Look, type Outline } from "./grid";
import { pressKey } from "./keys";
import { watchPointer } from "./pointer";

export type Edit = Call<"enter" | "copy" | "pasteText" | "undo" | "redo">;

/** The workbook that an editor works on. */
export interface Book {
  engine: Engine;
  clipboard: { copied?: Copied };
  /** An edit has been made and calculated, and is now to be remembered. */
  edited(edit: Edit, overview: Overview, filled: Area[]): void;
}

/** What differs between a lesson and any other sheet. */
export interface Setting {
  sheet: string;
  layout: Layout;
  /** The cells in use, whose ends Ctrl+End and Ctrl with an arrow go to. */
  used: Rect;
  /** What the help line says while nothing is typed, after how to begin. */
  tip: string;
  look(at: At, cell: Cell | undefined): Look;
  /** Whether Enter goes on to the next row. */
  movesOnEnter: boolean;
  /** Shows a range that the name box asks for. */
  goTo(area: Area): void;
  /** Sees the cells before they are drawn. */
  fetched?(cells: Cell[]): void;
  selected?(at: At, details: CellDetails): void;
}

/** Each grid's editor. Browsers send a paste to the document, and not to the grid that has the focus. */
const editors = new WeakMap<Element, Editor>();
document.addEventListener("paste", (event) => {
  const editor = document.activeElement && editors.get(document.activeElement);
  void editor?.commands.paste(event.clipboardData?.getData("text/plain") ?? "");
});

function howToBegin(): string {
  if (matchMedia("(pointer: coarse)").matches)
    return say("Tap a cell twice to type.", "Tocca due volte una cella per scrivere.");
  return say("Pick a cell and type.", "Scegli una cella e scrivi.");
}

export class Editor {
  readonly element: HTMLElement;
  readonly grid: Grid;
  readonly bar: FormulaBar;
  readonly commands = new Commands(this);
  private readonly nameBox = element("input", { class: "name-box", spellcheck: false, autocomplete: "off" });
  private cells = new Map<string, Cell>();
  /** The range that `cells` covers, or soon will. */
  private known?: Rect;
  private isFetching = false;
  /** What the handle would fill if it were let go. */
  private pulled?: Rect;

  constructor(
    readonly book: Book,
    private readonly setting: Setting,
  ) {
    this.grid = new Grid(setting.sheet, setting.layout, (at) => setting.look(at, this.cells.get(String(at))));
    this.bar = new FormulaBar(
      {
        read: (before, after) => book.engine.ask("typing", this.sheet, before, after),
        commit: (text, isChanged, step) => void this.commit(text, isChanged, step),
        cancel: () => this.select(this.grid.active, this.grid.corner, true),
        changed: () => this.drawOutlines(),
      },
      `${howToBegin()} ${setting.tip}`,
    );
    this.nameBox.ariaLabel = say("Name box", "Casella del nome");
    this.nameBox.addEventListener("focus", () => this.nameBox.select());
    this.nameBox.addEventListener("keydown", (event) => event.key === "Enter" && this.goToName());
    this.grid.onScroll = () => void this.fetch();
    this.grid.element.addEventListener("keydown", (event) => pressKey(this, event) && event.preventDefault());
    editors.set(this.grid.element, this);
    this.answerGestures();
    const top = element("div", "formula-bar", this.nameBox, this.bar.element);
    this.element = element(
      "div",
      "card editor",
      this.commands.toolBar,
      top,
      this.bar.help.element,
      this.grid.element,
    );
  }

  get sheet(): string {
    return this.setting.sheet;
  }

  get used(): Rect {
    return this.setting.used;
  }

  /** The selection's address. */
  get range(): string {
    return rangeName(this.grid.selection);
  }

  select(active: At, corner: At = active, takesFocus = false): void {
    if (takesFocus) this.grid.element.focus({ preventScroll: true });
    this.grid.select(active, corner);
    this.grid.reveal(corner);
    this.nameBox.value = this.range;
    this.bar.help.clearRefusal();
    void this.inspect();
  }

  /** Reads the cells again, after the workbook has changed. */
  refresh(overview: Overview): void {
    this.commands.update(overview);
    this.known = undefined;
    this.grid.draw();
    void this.inspect();
  }

  /** Makes an edit, and tells whether it was made. If not, the help line says why. */
  async change(edit: Edit, refused?: (failure: unknown) => void): Promise<boolean> {
    const { engine } = this.book;
    try {
      // The two are sent together, so that an edit whose calculation is stopped is forgotten too.
      const [filled, overview] = await Promise.all([engine.ask(...edit), engine.ask("calculate")]);
      this.book.edited(edit, overview, filled);
      this.refresh(overview);
      return true;
    } catch (failure) {
      refused?.(failure);
      const stopped = say("Stopped. The change was not made.", "Interrotto. La modifica non è stata fatta.");
      this.bar.help.refuse(failure instanceof Stopped ? stopped : sentence(messageOf(failure)));
      return false;
    }
  }

  drawOutlines(): void {
    const own = this.bar.references.filter(({ area }) => area.sheet === this.sheet);
    const outlines: Outline[] = own.map(({ area, colour }) => ({
      rect: area,
      classes: `reference ${colour}`,
    }));
    const { copied } = this.book.clipboard;
    if (copied?.sheet === this.sheet) outlines.push({ rect: copied.rect, classes: "copied" });
    if (this.pulled) outlines.push({ rect: this.pulled, classes: "copied" });
    const { active } = this.grid;
    if (this.bar.isChanged)
      outlines.push({ rect: between(active, active), classes: "typed", text: this.bar.text });
    this.grid.outline(outlines);
  }

  /** The selection moves on at once, so that no key of a fast typist is lost. A refusal brings it back. */
  private async commit(text: string, isChanged: boolean, step?: At): Promise<void> {
    const { active, layout } = this.grid;
    const reopen = (failure: unknown): void => {
      this.select(active);
      const fault = failure instanceof Refusal ? failure.details.span : null;
      this.bar.reopen(text, fault ?? undefined, this.element.contains(document.activeElement));
    };
    const made = isChanged && this.change(["enter", this.sheet, [cellName(active)], [text]], reopen);
    if (step) {
      const down = this.setting.movesOnEnter ? step[0] : 0;
      const next: At = [layout.rows.step(active[0], down), layout.columns.step(active[1], step[1])];
      this.select(next, next, true);
    }
    await made;
  }

  /** Shows the active cell in the name box and the formula bar. */
  private async inspect(): Promise<void> {
    const { active } = this.grid;
    const details = await this.book.engine.ask("cell", this.sheet, cellName(active));
    if (active !== this.grid.active) return;
    if (document.activeElement !== this.nameBox)
      this.nameBox.value = (this.range === cellName(active) && details.name) || this.range;
    this.bar.show(details.entry);
    this.setting.selected?.(active, details);
  }

  /** Asks for the cells in sight and some around them. While it waits, scrolling asks for no more. */
  private async fetch(): Promise<void> {
    const { inDocument, layout } = this.grid;
    if (this.isFetching || (this.known && contains(this.known, inDocument))) return;
    const wanted = between(
      [Math.max(0, inDocument.top - 40), Math.max(0, inDocument.left - 6)],
      [
        Math.min(layout.rows.count - 1, inDocument.bottom + 40),
        Math.min(layout.columns.count - 1, inDocument.right + 6),
      ],
    );
    [this.known, this.isFetching] = [wanted, true];
    try {
      const cells = await this.book.engine.ask("cells", this.sheet, rangeName(wanted));
      this.cells = new Map(cells.map((cell) => [String([cell.row, cell.column]), cell]));
      this.setting.fetched?.(cells);
    } catch (failure) {
      // Otherwise, after a stop, these cells would stay blank until the next edit.
      this.known = undefined;
      throw failure;
    } finally {
      this.isFetching = false;
    }
    this.grid.draw();
  }

  private async goToName(): Promise<void> {
    try {
      this.setting.goTo(await this.book.engine.ask("locate", this.sheet, this.nameBox.value));
    } catch (failure) {
      this.bar.help.refuse(sentence(messageOf(failure)));
    }
  }

  private answerGestures(): void {
    // While a formula is typed, a press and the drag after it point at cells for it, from this one on.
    let pointing: Promise<At | undefined> = Promise.resolve(undefined);
    const press = async (at: At, withShift: boolean): Promise<At | undefined> => {
      if (this.bar.isEditing && (await this.bar.wantsAddress())) {
        this.bar.point(cellName(at));
        return at;
      }
      if (this.bar.isEditing) this.bar.commit();
      this.select(withShift ? this.grid.active : at, at, true);
      return undefined;
    };
    watchPointer(this.grid, {
      press: (at, withShift) => (pointing = press(at, withShift)),
      drag: async (at) => {
        const from = await pointing;
        if (from) this.bar.point(rangeName(between(from, at)));
        else this.select(this.grid.active, at);
      },
      open: () => this.bar.begin(),
      pickLine: ([row, column], isColumn) => {
        const { top, left, bottom, right } = this.used;
        if (this.bar.isEditing) this.bar.commit();
        if (isColumn) this.select([top, column], [bottom, column], true);
        else this.select([row, left], [row, right], true);
        this.grid.reveal(this.grid.active);
      },
      pull: (filled, isLetGo) => {
        const from = this.grid.selection;
        this.pulled = isLetGo ? undefined : filled;
        this.drawOutlines();
        if (!isLetGo || contains(from, filled)) return;
        if (this.bar.isEditing) this.bar.commit();
        this.select([filled.top, filled.left], [filled.bottom, filled.right], true);
        void this.commands.fill(from, filled);
      },
    });
  }
}
