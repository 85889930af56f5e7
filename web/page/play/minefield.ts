// The board of Campo Mino and of Minesweeper.

import type { At, GameView } from "../engine/replies";
import { cellName, columnName } from "../grid/geometry";
import { ARROWS } from "../grid/keys";
import { choices, element, fill } from "../kit/dom";
import { type IconName, icon } from "../kit/icons";
import { say } from "../kit/lang";
import type { Board, Table } from "./board";
import { games } from "./session";

type Tool = "dig" | "flag";

export class Minefield implements Board {
  readonly element: HTMLElement;
  private readonly squares: HTMLElement[][];
  private readonly count = element("span", "count");
  private cursor: At;
  /** What a click or a tap does. */
  private tool: Tool = "dig";
  private hinted?: At;

  constructor(private readonly table: Table) {
    const { board, start } = this.view;
    this.cursor = start ?? [0, 0];
    this.squares = board.map((line, row) => line.map((_, column) => this.square([row, column])));
    const letters = (board[0] ?? []).map((_, column) => element("span", {}, columnName(column)));
    const lines = this.squares.map((line, row) =>
      element("div", { role: "row" }, element("span", { "aria-hidden": true }, String(row + 1)), ...line),
    );
    const style = `--columns:${letters.length};--rows:${lines.length}`;
    const head = element("div", { "aria-hidden": true }, element("span"), ...letters);
    const field = element(
      "div",
      { class: "field-of-mines", role: "grid", "aria-label": say("Minefield", "Campo"), style },
      head,
      ...lines,
    );
    const tools = choices<Tool>(
      say("What a click does", "Che cosa fa un clic"),
      [
        ["dig", icon("dig"), say("Dig", "Scava")],
        ["flag", icon("flag"), say("Flag", "Bandiera")],
      ],
      this.tool,
      (tool) => (this.tool = tool),
    );
    this.element = element(
      "div",
      "minefield",
      element("div", "row", tools, this.count),
      element("div", "scrolls", field),
    );
  }

  private get view(): GameView {
    return this.table.session.view;
  }

  update(): void {
    for (const [row, line] of this.squares.entries()) {
      for (const [column, square] of line.entries()) this.paint(square, [row, column]);
    }
    const { mines } = this.view;
    const flags = this.view.board.flat().filter((shown) => shown === "F").length;
    this.count.textContent = say(`Mines ${mines} · Flags ${flags}`, `Mine ${mines} · Bandiere ${flags}`);
  }

  subject(): { at: At; name: string } {
    return { at: this.cursor, name: `${say("square", "casella")} ${cellName(this.cursor)}` };
  }

  async hint(): Promise<void> {
    const safe = await games().ask("safeSquare", this.view.game);
    if (!safe) return;
    this.hinted = safe;
    this.table.announce(say(`${cellName(safe)} is safe.`, `${cellName(safe)} è senza mina.`));
    this.goTo(safe);
  }

  pressKey(key: string): boolean {
    const [arrow, [row, column]] = [ARROWS[key], this.cursor];
    if (arrow) this.goTo([row + arrow[0], column + arrow[1]]);
    else if (document.activeElement?.matches("button, a") && key !== "f") return false;
    else if (key === "Enter" || key === " " || key === "x") void this.act("dig", this.cursor);
    else if (key === "f") void this.act("flag", this.cursor);
    else return false;
    return true;
  }

  focus(): void {
    this.squares[this.cursor[0]]?.[this.cursor[1]]?.focus({ preventScroll: true });
  }

  private goTo(at: At): void {
    const square = this.squares[at[0]]?.[at[1]];
    if (!square) return;
    this.cursor = at;
    this.update();
    square.focus();
    this.table.showSubject();
  }

  private async act(tool: Tool, at: At): Promise<void> {
    const shown = this.view.board[at[0]]?.[at[1]];
    this.goTo(at);
    if (this.view.state !== "playing" || (shown !== "" && shown !== "F")) return;
    // A slip of the finger should not lose the game.
    if (tool === "dig" && shown === "F")
      return this.table.announce(say("Take the flag off first.", "Prima togli la bandiera."));
    const isMade = await this.table.move([tool, this.view.game, ...at]);
    if (isMade && this.view.state === "playing")
      this.table.announce(`${cellName(at)}: ${this.look(at).words}.`);
  }

  private square(at: At): HTMLElement {
    const square = element("div", { role: "gridcell" });
    square.addEventListener("click", () => this.act(this.tool, at));
    // A right click, or a long press.
    square.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      void this.act("flag", at);
    });
    return square;
  }

  private look([row, column]: At): { kind: string; words: string; picture?: IconName } {
    const shown = this.view.board[row]?.[column] ?? "";
    const isSafe = [this.view.start, this.hinted].some((at) => String(at) === String([row, column]));
    if (shown === "F") return { kind: "covered flagged", words: say("flag", "bandiera"), picture: "flag" };
    if (shown === "" && isSafe)
      return {
        kind: "covered safe",
        words: say("covered, and safe", "coperta, senza mina"),
        picture: "star",
      };
    if (shown === "") return { kind: "covered", words: say("covered", "coperta") };
    if (shown !== "M")
      return { kind: "dug", words: say(`mines around it: ${shown}`, `mine attorno: ${shown}`) };
    if (this.view.moves[row]?.[column]?.toLowerCase() !== "x")
      return { kind: "mine", words: say("mine", "mina"), picture: "mine" };
    return { kind: "mine blown", words: say("the mine that was dug", "la mina scavata"), picture: "mine" };
  }

  private paint(square: HTMLElement, at: At): void {
    const { kind, words, picture } = this.look(at);
    const shown = this.view.board[at[0]]?.[at[1]] ?? "";
    const label = `${cellName(at)}: ${words}`;
    const tabIndex = String(at) === String(this.cursor) ? "0" : "-1";
    if (square.getAttribute("tabindex") !== tabIndex) square.setAttribute("tabindex", tabIndex);
    if (square.ariaLabel === label) return;
    square.ariaLabel = label;
    square.className = kind;
    square.style.color = this.view.colours[Number(shown) - 1] ?? "";
    fill(square, picture ? icon(picture) : shown !== "0" && shown);
  }
}
