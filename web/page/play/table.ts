// All that is around a board: the formula behind it, the clock, the verdict and the buttons.

import { Refusal, deliver, messageOf, report } from "../engine/failures";
import { openDialog } from "../kit/dialog";
import { button, choices, element, fill } from "../kit/dom";
import { firstFile, pick } from "../kit/files";
import { stepper } from "../kit/frame";
import { icon } from "../kit/icons";
import { say } from "../kit/lang";
import { tell } from "../kit/notices";
import type { Board, Table } from "./board";
import { Mastermind } from "./mastermind";
import { Minefield } from "./minefield";
import { type Field, type Move, type Session, games } from "./session";
import { formulaTitle, introduction, keys, title } from "./words";

const FIELDS: Field[] = [
  [9, 9],
  [16, 16],
  [30, 16],
];

/** The ways from this game to another. */
export interface Exits {
  deal(number: number | undefined, field: Field): void;
  open(file: File): void;
}

export class GameTable implements Table {
  readonly element: HTMLElement;
  readonly board: Board;
  private readonly news = element("p", { class: "news", role: "status" });
  private readonly clock = element("span", { role: "timer", "aria-label": say("Time", "Tempo") });
  private readonly subject = element("span", "subject");
  private readonly formula = element("code");
  private readonly hintButton = button(say("Hint", "Aiuto"), () => this.hint(), "hint");

  constructor(
    readonly session: Session,
    private readonly exits: Exits,
  ) {
    this.board = session.view.game === "mastermind" ? new Mastermind(this) : new Minefield(this);
    const why = button(say("How does it know?", "Come fa a saperlo?"), () => this.why(), "steps", "primary");
    const behind = element("div", "behind", this.subject, this.formula, why);
    const state = element("div", "state", this.news, element("span", "clock", icon("clock"), this.clock));
    this.element = element(
      "div",
      "table",
      element("div", "card stage", state, this.board.element, behind),
      this.side(),
    );
    this.update();
    const ticking = setInterval(() => (this.element.isConnected ? this.tick() : clearInterval(ticking)), 250);
  }

  async move(move: Move): Promise<boolean> {
    try {
      await this.session.move(move);
    } catch (failure) {
      if (!(failure instanceof Refusal)) report(failure);
      else if (this.session.view.state === "playing") this.announce(messageOf(failure));
      return false;
    }
    this.update();
    return true;
  }

  announce(words: string): void {
    this.news.textContent = words;
  }

  async showSubject(): Promise<void> {
    const { at, name } = this.board.subject();
    this.subject.textContent = name;
    this.formula.textContent = await games().ask("formulaBehind", this.session.view.game, ...at);
  }

  async why(): Promise<void> {
    const { at, name } = this.board.subject();
    const pages = await games().ask("why", this.session.view.game, ...at);
    const stage = element("div");
    const show = (place: number): unknown => {
      const [part = "", page = ""] = pages[place] ?? [];
      return fill(stage, stepper(formulaTitle(part), page));
    };
    const parts = choices(
      say("Formulas", "Formule"),
      pages.map(([part], place) => [place, formulaTitle(part)]),
      0,
      show,
    );
    show(0);
    openDialog(
      `${say("How does it know?", "Come fa a saperlo?")} · ${name}`,
      pages.length > 1 && parts,
      stage,
    );
  }

  pressKey(key: string): boolean {
    if (key === "h") void this.hint();
    else if (key === "?" || key === "w") void this.why();
    else return this.board.pressKey(key);
    return true;
  }

  private async hint(): Promise<void> {
    if (this.session.view.state === "playing") await this.board.hint();
  }

  private update(): void {
    const { state, game, secret } = this.session.view;
    const revealed =
      secret.length > 0
        ? say(` The code was ${secret.join(" ")}.`, ` Il codice era ${secret.join(" ")}.`)
        : "";
    const prompt =
      game === "mastermind"
        ? say("Pick the colours of a guess.", "Scegli i colori di un tentativo.")
        : say("Pick a square.", "Scegli una casella.");
    const news = {
      playing: prompt,
      won: say("You won!", "Hai vinto!"),
      lost: say("You lost.", "Hai perso.") + revealed,
      broken: say(
        "Cells of this workbook were moved, so it cannot be played.",
        "In questo file sono state spostate delle celle, quindi non si può giocare.",
      ),
    };
    this.announce(news[state]);
    this.element.dataset.state = state;
    this.hintButton.ariaDisabled = String(state !== "playing");
    this.board.update();
    this.tick();
    void this.showSubject();
  }

  private tick(): void {
    const { seconds } = this.session;
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (this.clock.textContent !== time) this.clock.textContent = time;
  }

  private side(): HTMLElement {
    const { view, field } = this.session;
    const size = ([width, height]: Field): string => `${width} × ${height}`;
    const resize = (chosen: string): void =>
      this.exits.deal(undefined, FIELDS.find((own) => size(own) === chosen) ?? field);
    const sizes = choices(
      say("Size", "Misura"),
      FIELDS.map((own) => [size(own), size(own)]),
      size(field),
      resize,
    );
    const again = button(
      say("New game", "Nuova partita"),
      () => this.exits.deal(undefined, field),
      "again",
      "again",
    );
    const shortcuts = keys(view.game).map(([key, words]) =>
      element("li", {}, element("kbd", {}, key), ` ${words}`),
    );
    return element(
      "div",
      "beside",
      element("div", "row", again, this.hintButton),
      view.game === "minesweeper" && sizes,
      element("h1", {}, title(view.game)),
      element("p", {}, introduction(view.game)),
      this.numberForm(),
      element(
        "div",
        "errands",
        button(
          say("Copy a link to this game", "Copia il link a questa partita"),
          () => this.share(),
          "link",
          "quiet",
        ),
        button(
          say("Download it as a workbook", "Scaricala come foglio di calcolo"),
          () => this.save(),
          "download",
          "quiet",
        ),
        button(
          say("Open a saved game", "Apri una partita salvata"),
          () => pick("file", firstFile(this.exits.open)),
          "open",
          "quiet",
        ),
      ),
      element("ul", { class: "keys", "aria-label": say("Keys", "Tasti") }, ...shortcuts),
    );
  }

  private numberForm(): HTMLElement {
    const attributes = {
      id: "game-number",
      value: this.session.view.number,
      inputmode: "numeric",
      pattern: "[0-9]{1,9}",
      required: true,
    };
    const input = element("input", attributes);
    const label = element("label", { for: "game-number" }, say("Game number", "Numero partita"));
    const form = element("form", "row", label, input, element("button", "button", say("Deal", "Vai")));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.exits.deal(Number(input.value), this.session.field);
    });
    return form;
  }

  private async share(): Promise<void> {
    const link = location.href;
    const { number } = this.session.view;
    const advice = say(
      `The link works for whoever has this file at the same address. Anyone else can type the number ${number}.`,
      `Il link funziona per chi ha questo file allo stesso indirizzo. Gli altri possono scrivere il numero ${number}.`,
    );
    try {
      await navigator.clipboard.writeText(link);
      tell(`${say("Copied.", "Copiato.")} ${advice}`);
    } catch {
      openDialog(
        say("The link to this game", "Il link a questa partita"),
        element("p", {}, element("code", {}, link)),
        element("p", {}, advice),
      );
    }
  }

  private async save(): Promise<void> {
    const { game, number } = this.session.view;
    deliver(
      `${title(game).toLowerCase().replace(" ", "-")}-${number}.xlsx`,
      await games().ask("saveGame", game),
    );
  }
}
