// Where a cell is typed. All that it knows of the formula, it asks the library.

import type { At, Span, Typing } from "../engine/replies";
import { type Child, button, element, fill } from "../kit/dom";
import { say } from "../kit/lang";
import { HelpLine } from "./help-line";

/** How many colours references take in turn. */
const COLOURS = 5;
/** Fewer letters are more likely the start of an address than of a name. */
const LETTERS_TO_COMPLETE = 2;
const STAY: At = [0, 0];

export interface BarOwner {
  read(before: string, after: string): Promise<Typing>;
  /** Puts a changed text in the cell. With a `step`, the keyboard goes back to the grid and moves so far. */
  commit(text: string, isChanged: boolean, step?: At): void;
  cancel(): void;
  /** The text, or what is known of it, has changed. */
  changed(): void;
}

export class FormulaBar {
  readonly help = new HelpLine();
  readonly element: HTMLElement;
  /** Whether the text is no longer the cell's. */
  isChanged = false;
  /** The references of the text, each with the class of its colour. */
  references: (Typing["references"][number] & { colour: string })[] = [];

  private readonly input: HTMLTextAreaElement;
  /** The same text behind the input, where its references are coloured. */
  private readonly backdrop = element("div", { class: "backdrop", "aria-hidden": true });
  private typing?: Typing;
  private reading: Promise<void> = Promise.resolve();
  /** The place of the completion that Tab takes. */
  private chosen = 0;
  /** Whether a completion was chosen with the arrows, so that Enter takes it. */
  private isChoosing = false;
  /** The address that the last click has put in the text, which the next click replaces. */
  private pointed?: Span;
  /** The part of a refused text that is at fault. */
  private fault?: Span;

  constructor(
    private readonly owner: BarOwner,
    private readonly tip: string,
  ) {
    const plain = { spellcheck: false, autocomplete: "off", autocapitalize: "off", autocorrect: "off" };
    const labels = {
      "aria-label": "Formula",
      "aria-describedby": "formula-help",
      "aria-autocomplete": "list",
    };
    this.input = element("textarea", { rows: 1, enterkeyhint: "done", ...plain, ...labels });
    const cancel = button(
      say("Cancel the entry", "Annulla l'inserimento"),
      () => this.cancel(),
      "close",
      "quiet bare",
    );
    const commit = button(say("Enter", "Conferma"), () => this.commit(STAY), "right", "quiet bare");
    for (const own of [cancel, commit]) {
      own.tabIndex = -1;
      own.addEventListener("mousedown", (event) => event.preventDefault());
    }
    this.element = element(
      "div",
      "formula",
      element("div", "field", element("div", {}, this.backdrop, this.input)),
      cancel,
      commit,
    );

    this.input.addEventListener("input", () => this.edited());
    this.input.addEventListener(
      "keydown",
      (event) => !event.isComposing && this.pressKey(event) && event.preventDefault(),
    );
    for (const type of ["focus", "click"]) this.input.addEventListener(type, () => this.read());
    this.input.addEventListener("keyup", ({ key }) => /Left|Right|Home|End/.test(key) && this.read());
    // Going to another window is no reason to end the entry.
    this.input.addEventListener("blur", () => document.hasFocus() && this.commit());
  }

  get text(): string {
    return this.input.value;
  }

  get isEditing(): boolean {
    return this.isChanged || document.activeElement === this.input;
  }

  /** Shows a cell's entry, unless something else has been typed. */
  show(entry: string): void {
    if (this.isChanged) return;
    if (this.input.value !== entry) this.input.value = entry;
    this.read();
  }

  /** Starts typing: afresh with this text, or else in the cell's own entry. */
  begin(text?: string): void {
    if (text !== undefined) this.input.value = text;
    this.input.focus();
    this.input.setSelectionRange(this.text.length, this.text.length);
    if (text === undefined) this.read();
    else this.edited();
  }

  /** Gives back a text that was refused, with the part at fault marked. */
  reopen(text: string, fault: Span | undefined, takesFocus: boolean): void {
    this.input.value = text;
    this.isChanged = true;
    this.fault = fault;
    if (takesFocus) this.input.focus();
    this.input.setSelectionRange(fault?.[1] ?? text.length, fault?.[1] ?? text.length);
    this.read();
  }

  commit(step?: At): void {
    const wasChanged = this.isChanged;
    this.setChanged(false);
    this.owner.commit(this.text, wasChanged, step);
    this.draw();
  }

  /** Whether a click on a cell is now meant to put its address in the formula. */
  async wantsAddress(): Promise<boolean> {
    await this.reading;
    return this.isEditing && (this.pointed !== undefined || this.typing?.wantsValue === true);
  }

  point(address: string): void {
    const [start, end] = this.pointed ?? [this.input.selectionStart, this.input.selectionEnd];
    this.replace([start, end], address);
    this.pointed = [start, start + address.length];
  }

  /** Either way, the places that were marked in the text no longer hold. */
  private setChanged(isChanged: boolean): void {
    this.isChanged = isChanged;
    this.pointed = undefined;
    this.fault = undefined;
  }

  private cancel(): void {
    this.setChanged(false);
    this.help.clearRefusal();
    this.owner.cancel();
  }

  private replace([start, end]: Span, text: string): void {
    this.input.setRangeText(text, start, end, "end");
    this.input.focus();
    this.edited();
  }

  private edited(): void {
    this.setChanged(true);
    this.help.clearRefusal();
    this.read();
  }

  /** Asks the library about the text as it is now, and draws the answer. */
  private read(): void {
    const [text, caret] = [this.text, this.input.selectionEnd];
    // Until the reply comes, the old colours stay, but nothing is completed from an old text.
    if (this.typing) this.typing = { ...this.typing, completions: [] };
    fill(this.backdrop, ...this.marked());
    const take = (typing?: Typing): void => {
      if (text !== this.text) return;
      [this.typing, this.chosen, this.isChoosing] = [typing, 0, false];
      this.draw();
    };
    this.reading = this.owner.read(text.slice(0, caret), text.slice(caret)).then(take, () => take());
  }

  private get completions(): Typing["completions"] {
    const [start, end] = this.typing?.word ?? [0, 0];
    return this.isChanged && end - start >= LETTERS_TO_COMPLETE ? (this.typing?.completions ?? []) : [];
  }

  private complete(place: number): void {
    const completion = this.completions[place];
    if (this.typing && completion) this.replace(this.typing.word, completion.word);
  }

  private pressKey({ key, shiftKey, altKey }: KeyboardEvent): boolean {
    const count = this.completions.length;
    const isVertical = key === "ArrowDown" || key === "ArrowUp";
    if (count > 0 && isVertical) {
      this.chosen = (this.chosen + (key === "ArrowDown" ? 1 : count - 1)) % count;
      this.isChoosing = true;
      this.draw();
    } else if (count > 0 && (key === "Tab" || (key === "Enter" && this.isChoosing))) {
      this.complete(this.chosen);
    } else if (key === "Enter" && altKey) {
      this.replace([this.input.selectionStart, this.input.selectionEnd], "\n");
    } else if (key === "Enter") {
      this.commit([shiftKey ? -1 : 1, 0]);
    } else if (key === "Tab" && this.isChanged) {
      this.commit([0, shiftKey ? -1 : 1]);
    } else if (isVertical && this.isChanged && !this.text.startsWith("=")) {
      this.commit([key === "ArrowUp" ? -1 : 1, 0]);
    } else if (key === "Escape") {
      this.cancel();
    } else {
      return false;
    }
    return true;
  }

  private draw(): void {
    const places = (this.typing?.references ?? []).map(({ area }) => JSON.stringify(area));
    const distinct = [...new Set(places)];
    this.references = (this.typing?.references ?? []).map((reference, index) => ({
      ...reference,
      colour: `colour-${distinct.indexOf(places[index] ?? "") % COLOURS}`,
    }));
    fill(this.backdrop, ...this.marked());
    this.element.classList.toggle("editing", this.isEditing);

    const completions = this.completions;
    if (completions.length > 0) {
      this.input.setAttribute("aria-controls", "completions");
      this.input.setAttribute("aria-activedescendant", `completion-${this.chosen}`);
      this.help.completions(completions, this.chosen, (place) => this.complete(place));
    } else {
      this.input.removeAttribute("aria-controls");
      this.input.removeAttribute("aria-activedescendant");
      this.advise();
    }
    this.owner.changed();
  }

  private advise(): void {
    if (!this.isEditing) this.help.tip(this.tip);
    else if (this.typing?.call) this.help.call(this.typing.call);
    else if (this.typing?.wantsValue)
      this.help.tip(
        say("Type an address, or click its cell.", "Scrivi un indirizzo, o fai clic sulla sua cella."),
      );
    else this.help.tip(say("Enter confirms, and Esc cancels.", "Invio conferma, Esc annulla."));
  }

  /** The text, with its references or its fault in marks. */
  private marked(): Child[] {
    // The last space holds a fault at the very end, and gives an empty last line its height.
    const text = `${this.text} `;
    const parts: Child[] = [];
    const fault = this.fault && {
      span: [this.fault[0], Math.max(this.fault[1], this.fault[0] + 1)] as Span,
      colour: "fault",
    };
    let done = 0;
    for (const { span, colour } of fault ? [fault] : this.references) {
      const [start, end] = span;
      parts.push(text.slice(done, start), element("span", colour, text.slice(start, end)));
      done = end;
    }
    return [...parts, text.slice(done)];
  }
}
