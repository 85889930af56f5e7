// The workbook that Sheet has open, and all that was done to it.

import { Engine, type Remembered } from "../engine/engine";
import { deliver } from "../engine/failures";
import type { Area, At, Overview, Reading } from "../engine/replies";
import type { Copied } from "../grid/commands";
import type { Edit } from "../grid/editor";
import { type Bytes, stem, workbookExtension } from "../kit/files";
import { lang, say } from "../kit/lang";

/** What a workbook is opened from. An empty one has no bytes. */
export interface Source {
  name?: string;
  bytes?: Bytes;
  readings: Reading[];
}

class OpenBook {
  readonly engine = new Engine(() => this.memory);
  source: Source = { readings: [] };
  overview?: Overview;
  /** The sheet in sight, and where the selection was last on each. */
  sheet = "";
  places = new Map<string, At>();
  clipboard: { copied?: Copied } = {};
  /** The call that opened the workbook, and then each edit. */
  private memory: Remembered[] = [];
  /** Where the edits that can be undone were made, and those that can be redone. */
  private trail: { done: Area[]; undone: Area[] } = { done: [], undone: [] };
  private savedEdits = 0;

  get name(): string {
    return this.source.name ?? say("New workbook", "Nuovo foglio");
  }

  get hasUnsavedEdits(): boolean {
    return this.edits.length > this.savedEdits;
  }

  private get edits(): Remembered[] {
    return this.memory.slice(1);
  }

  /** Opens another workbook. After a failure, the one that was open still is. */
  async open(source: Source): Promise<void> {
    const opening: Remembered = { call: ["open", source.bytes, source.readings.flat()], lang };
    if (source.name) this.engine.describe(say(`Opening ${source.name}…`, `Apertura di ${source.name}…`));
    [, this.overview] = await Promise.all([this.engine.ask(...opening.call), this.engine.ask("calculate")]);
    this.source = source;
    this.memory = [opening];
    this.savedEdits = 0;
    this.clipboard = {};
    this.sheet = this.overview.sheets[0]?.name ?? "";
    this.trail = { done: [], undone: [] };
    this.places.clear();
  }

  /** Reads the same file another way, and makes the edits again. */
  async reread(reading: Reading): Promise<void> {
    const { edits, source, trail, sheet } = this;
    await this.open({ ...source, readings: [...source.readings, reading] });
    this.memory.push(...edits);
    [this.trail, this.sheet] = [trail, sheet];
    // The next call starts a new worker, which makes the edits.
    this.engine.stop();
  }

  async calculate(): Promise<Overview> {
    if (this.memory.length === 0) await this.open(this.source);
    return (this.overview = await this.engine.ask("calculate"));
  }

  /** Gives the cells that the edit has changed. An undo or a redo with nothing to do is no edit. */
  remember(call: Edit, overview: Overview, filled?: Area): Area | undefined {
    const { done, undone } = this.trail;
    const [from, to] = call[0] === "undo" ? [done, undone] : [undone, done];
    const place = filled ?? from.pop();
    if (filled) undone.length = 0;
    if (place) {
      to.push(place);
      this.memory.push({ call, lang });
    }
    this.overview = overview;
    return place;
  }

  async download(asCsv: boolean): Promise<void> {
    const edits = this.edits.length;
    const saved = await this.engine.ask("save", this.sheet, asCsv);
    deliver(stem(this.name) + (asCsv ? ".csv" : workbookExtension(this.name)), saved);
    if (!asCsv) this.savedEdits = edits;
  }
}

export const book = new OpenBook();

addEventListener("beforeunload", (event) => book.hasUnsavedEdits && event.preventDefault());
