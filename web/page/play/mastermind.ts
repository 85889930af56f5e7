// Mastermind's board: the secret, a row for each guess, and the colours.

import type { At, GameView } from "../engine/replies";
import { button, element, fill, plainButton, unseen } from "../kit/dom";
import { say } from "../kit/lang";
import type { Board, Table } from "./board";
import { games } from "./session";

type Pin = "exact" | "misplaced" | "none";

export class Mastermind implements Board {
  readonly element: HTMLElement;
  private readonly secret = element("div", "code");
  private readonly rows = element("ol", { class: "guesses", tabindex: -1 });
  private readonly tray: HTMLElement;
  private readonly go = button(say("Guess", "Prova"), () => this.guess(), "right", "go");
  /** The hole that the next colour goes in. */
  private place = 0;
  /** The row that was last asked about, if it is not the last one played. */
  private asked?: number;

  constructor(private readonly table: Table) {
    const colours = this.view.colours.map((_, index) => {
      const colour = String(index + 1);
      const label = `${say("Colour", "Colore")} ${colour}`;
      return plainButton({ "aria-label": label }, () => this.put(colour), this.peg(colour));
    });
    const erase = button(say("Take back", "Togli"), () => this.erase(), "erase", "bare");
    this.tray = element(
      "div",
      "tray",
      element("div", "colours", ...colours),
      element("div", "row", erase, this.go),
    );
    const left = element("span", { class: "left", "aria-hidden": true }, say("codes left", "codici rimasti"));
    const top = element("div", "secret", element("span"), this.secret, left);
    this.element = element(
      "div",
      "mastermind",
      element("div", "rows", top, this.rows),
      element("div", "side", this.tray, this.legend()),
    );
  }

  private get view(): GameView {
    return this.table.session.view;
  }

  private get draft(): string[] {
    const { session } = this.table;
    if (session.draft.length === 0) session.draft = (this.view.board[0] ?? []).map(() => "");
    return session.draft;
  }

  update(): void {
    const { board, secret, turn } = this.view;
    const hadFocus =
      this.rows.contains(document.activeElement) ||
      (turn === null && this.tray.contains(document.activeElement));
    const label =
      secret.length > 0
        ? say("The secret:", "Il segreto:")
        : say("The secret is hidden.", "Il segreto è nascosto.");
    const covered = (): HTMLElement => element("span", { class: "peg covered", "aria-hidden": true }, "?");
    fill(
      this.secret,
      unseen(label),
      ...(secret.length > 0 ? secret.map((colour) => this.peg(colour)) : this.draft.map(covered)),
    );
    fill(this.rows, ...board.map((guess, row) => this.row(guess, row)));
    this.tray.inert = turn === null;
    this.go.ariaDisabled = String(this.draft.includes(""));
    if (hadFocus) this.focus();
  }

  subject(): { at: At; name: string } {
    const lastAnswered = this.view.answers.findLastIndex(({ exact }) => exact !== "");
    const row = this.asked ?? Math.max(0, lastAnswered);
    return { at: [row, 0], name: say(`guess ${row + 1}`, `tentativo ${row + 1}`) };
  }

  async hint(): Promise<void> {
    const code = await games().ask("fittingCode", "mastermind");
    this.table.session.draft = code;
    this.table.announce(
      say(
        `${code.join(" ")} fits every answer so far.`,
        `${code.join(" ")} va d'accordo con tutte le risposte.`,
      ),
    );
    this.update();
    this.go.focus();
  }

  pressKey(key: string): boolean {
    if (this.view.turn === null) return false;
    if (this.view.colours[Number(key) - 1]) this.put(key);
    else if (key === "Backspace" || key === "Delete") this.erase();
    else if (key === "ArrowLeft" || key === "ArrowRight")
      this.goTo(this.place + (key === "ArrowLeft" ? -1 : 1));
    else if (key === "Enter" && !document.activeElement?.matches("button, a")) void this.guess();
    else return false;
    return true;
  }

  focus(): void {
    this.rows.focus({ preventScroll: true });
  }

  private goTo(place: number): void {
    this.place = Math.max(0, Math.min(this.draft.length - 1, place));
    this.update();
  }

  private put(colour: string): void {
    this.draft[this.place] = colour;
    const empty = this.draft.indexOf("");
    this.goTo(empty < 0 ? this.place + 1 : empty);
    // Enter now plays the guess, whichever button was pressed last.
    if (empty < 0) this.go.focus({ preventScroll: true });
  }

  private erase(): void {
    const place = this.draft[this.place] === "" ? Math.max(0, this.place - 1) : this.place;
    this.draft[place] = "";
    this.goTo(place);
  }

  private async guess(): Promise<void> {
    const { session } = this.table;
    const guess = this.draft;
    this.focus();
    // The next guess can be begun before this one is answered.
    [session.draft, this.place, this.asked] = [[], 0, undefined];
    if (await this.table.move(["guess", "mastermind", guess])) {
      if (this.view.turn !== null) this.table.announce(`${this.answer(this.view.turn - 1)}.`);
    } else {
      session.draft = guess;
      this.goTo(guess.indexOf(""));
    }
  }

  private answer(row: number): string {
    const { exact, misplaced, remaining } = this.view.answers[row] ?? {};
    return say(
      `Right place: ${exact}. Wrong place: ${misplaced}. Codes left: ${remaining}`,
      `Posto giusto: ${exact}. Posto sbagliato: ${misplaced}. Codici rimasti: ${remaining}`,
    );
  }

  private peg(colour: string): HTMLElement {
    const paint = this.view.colours[Number(colour) - 1];
    return element(
      "span",
      { class: colour === "" ? "peg hole" : "peg", style: paint && `--paint:${paint}` },
      colour,
    );
  }

  private pin(kind: Pin): HTMLElement {
    if (kind === "none") return element("span", "pin hole");
    const isWhite = (kind === "exact") === this.view.whiteIsExact;
    return element("span", isWhite ? "pin white" : "pin black");
  }

  private row(guess: string[], row: number): HTMLElement {
    const { exact = "", misplaced = "", remaining = "" } = this.view.answers[row] ?? {};
    const isNext = row === this.view.turn;
    const isAnswered = exact !== "" && row !== this.view.turn;
    const kind = (place: number): Pin => {
      if (place < Number(exact)) return "exact";
      return place < Number(exact) + Number(misplaced) ? "misplaced" : "none";
    };
    const pins = guess.map((_, place) => this.pin(kind(place)));
    let answer: HTMLElement = element("span", "pins", ...pins);
    if (isAnswered) {
      const label = `${this.answer(row)}. ${say("How does it know?", "Come fa a saperlo?")}`;
      const ask = (): void => {
        this.asked = row;
        this.table.showSubject();
        this.table.why();
      };
      answer = plainButton({ class: "pins", "aria-label": label, title: label }, ask, ...pins);
    }
    const code = isNext
      ? this.draft.map((colour, place) => this.hole(colour, place))
      : guess.map((colour) => this.peg(colour));
    return element(
      "li",
      { "aria-current": isNext ? "step" : null, "aria-hidden": isNext || isAnswered ? null : true },
      element("span", "number", String(row + 1)),
      element("span", "code", ...code),
      answer,
      element("span", { class: "left", "aria-hidden": true }, remaining),
    );
  }

  private hole(colour: string, place: number): HTMLElement {
    const label = `${say("Place", "Posto")} ${place + 1}: ${colour || say("empty", "vuoto")}`;
    const attributes = { "aria-label": label, "aria-pressed": place === this.place };
    return plainButton(attributes, () => this.goTo(place), this.peg(colour));
  }

  private legend(): HTMLElement {
    const white = say("White", "Bianco");
    const black = say("Black", "Nero");
    const [exact, misplaced] = this.view.whiteIsExact ? [white, black] : [black, white];
    return element(
      "ul",
      "legend",
      element(
        "li",
        {},
        this.pin("exact"),
        `${exact}: ${say("right colour, right place", "colore giusto, posto giusto")}`,
      ),
      element(
        "li",
        {},
        this.pin("misplaced"),
        `${misplaced}: ${say("right colour, wrong place", "colore giusto, posto sbagliato")}`,
      ),
    );
  }
}
