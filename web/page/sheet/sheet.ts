// Sheet: any workbook, to edit and to understand.

import { readingsOf, report } from "../engine/failures";
import type { Area, Overview, Reading } from "../engine/replies";
import { Editor } from "../grid/editor";
import { between, cellName } from "../grid/geometry";
import { confirmLoss } from "../kit/dialog";
import { button, choices, element, fill } from "../kit/dom";
import { acceptDrops, bytesOf, firstFile, pick } from "../kit/files";
import { say } from "../kit/lang";
import { dismiss, warn } from "../kit/notices";
import { type Source, book } from "./open-book";
import { Panel } from "./panel";
import { readingButtons } from "./readings";
import { SheetGrid } from "./sheet-grid";

export function sheet(): HTMLElement {
  return new SheetPart().element;
}

class SheetPart {
  readonly element: HTMLElement;
  private readonly title = element("h1", {}, book.name);
  private readonly stage = element("div", "sheet-stage");
  private readonly panel = new Panel(
    (area) => this.goTo(area),
    (reading) => this.reread(reading),
  );
  private shown?: { editor: Editor; cells: SheetGrid };

  constructor() {
    const open = firstFile((file) => this.openFile(file));
    const csv = button("CSV", () => this.download(true), "download", "quiet");
    csv.ariaLabel = say("Download this sheet as CSV", "Scarica questo foglio come CSV");
    const actions = element(
      "div",
      "row",
      button(say("Open", "Apri"), () => pick("file", open), "open", "primary"),
      button(say("New", "Nuovo"), () => this.openEmpty(), "blank", "shrinks"),
      button(say("Download", "Scarica"), () => this.download(false), "download"),
      csv,
    );
    this.element = element(
      "main",
      "sheet",
      element("div", "sheet-title", this.title, actions),
      this.stage,
      this.panel.element,
    );
    acceptDrops(this.element, open);
    void this.begin();
  }

  private async begin(): Promise<void> {
    await book.calculate();
    this.title.textContent = book.name;
    this.show(book.sheet);
    this.panel.changed();
  }

  private mayLoseEdits(): Promise<boolean> | boolean {
    const loss = say(
      `Your changes to ${book.name} have not been downloaded.`,
      `Le modifiche a ${book.name} non sono state scaricate.`,
    );
    return (
      !book.hasUnsavedEdits ||
      confirmLoss(say("Drop your changes?", "Scartare le modifiche?"), loss, say("Drop them", "Scartale"))
    );
  }

  private async openEmpty(): Promise<void> {
    if (await this.mayLoseEdits()) await this.open({ readings: [] });
  }

  private async openFile(file: File): Promise<void> {
    if (await this.mayLoseEdits())
      await this.open({ name: file.name, bytes: await bytesOf(file), readings: [] });
  }

  private async open(source: Source): Promise<void> {
    dismiss();
    try {
      await book.open(source);
    } catch (failure) {
      const again = (reading: Reading): unknown =>
        this.open({ ...source, readings: [...source.readings, reading] });
      return report(failure, source.name, readingButtons(readingsOf(failure), again));
    }
    await this.begin();
    // A doubt about how the file was read bears on every value, so it does not wait to be looked up.
    const doubt = book.overview?.warnings.find(({ readings }) => readings.length > 0);
    if (doubt)
      warn(
        `${book.name}: ${doubt.message}`,
        readingButtons(doubt.readings, (reading) => this.reread(reading)),
      );
  }

  private async download(asCsv: boolean): Promise<void> {
    try {
      await book.download(asCsv);
    } catch (failure) {
      const again = (reading: Reading): unknown => this.reread(reading).then(() => this.download(asCsv));
      report(failure, book.name, readingButtons(readingsOf(failure), again));
    }
  }

  private async reread(reading: Reading): Promise<void> {
    dismiss();
    await book.reread(reading);
    await this.begin();
  }

  private goTo(area: Area, takesFocus = false): void {
    if (area.sheet !== book.sheet) this.show(area.sheet, false);
    if (!this.shown) return;
    const { editor, cells } = this.shown;
    cells.reach(area);
    editor.grid.draw();
    editor.select([area.top, area.left], [area.bottom, area.right], takesFocus);
    editor.grid.reveal([area.top, area.left]);
  }

  private show(name: string, takesFocus = true): void {
    const cells = new SheetGrid();
    const overview = book.overview as Overview;
    const measure = ({ sheets }: Overview): void => {
      Object.assign(cells.used, sheets.find((own) => own.name === name)?.used);
      cells.reach(cells.used);
    };
    const editor: Editor = new Editor(
      {
        engine: book.engine,
        clipboard: book.clipboard,
        edited: (edit, after, filled) => {
          const place = book.remember(edit, after, filled[0]);
          measure(after);
          this.panel.changed();
          // Typing and filling happen where the user is. Any other edit is shown to them.
          if (place && edit[0] !== "enter" && edit[0] !== "copy") this.goTo(place, true);
        },
      },
      {
        sheet: name,
        layout: cells.layout,
        used: cells.used,
        tip: say("A formula starts with =.", "Una formula comincia con =."),
        look: (_, cell) => cells.look(cell),
        movesOnEnter: true,
        goTo: (area) => this.goTo(area, true),
        fetched: (fetched) => cells.fit(fetched),
        selected: (at, details) => {
          book.places.set(name, at);
          if (cells.reach(between(at, at))) editor.grid.draw();
          this.panel.select(cellName(at), details);
        },
      },
    );
    const names = overview.sheets.map((own): [string, string] => [own.name, own.name]);
    const tabs = choices(say("Sheets", "Fogli"), names, name, (chosen) => this.show(chosen));
    editor.element.append(element("div", "sheet-tabs", tabs));
    fill(this.stage, editor.element);
    [book.sheet, this.shown] = [name, { editor, cells }];
    const place = book.places.get(name) ?? [0, 0];
    measure(overview);
    cells.reach(between(place, place));
    editor.refresh(overview);
    editor.select(place, place, takesFocus);
    tabs.scrollLeft = (tabs.querySelector<HTMLElement>('[aria-pressed="true"]')?.offsetLeft ?? 0) - 80;
  }
}
