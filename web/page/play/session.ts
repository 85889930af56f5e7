// A game under way, and its address.

import { Engine } from "../engine/engine";
import type { Call } from "../engine/messages";
import type { GameName, GameView } from "../engine/replies";

type Opening = Call<"deal" | "resume">;
export type Move = Call<"guess" | "dig" | "flag">;

/** Minesweeper's width and height, and its mines unless it has the usual number. */
export type Field = [number, number, number?];
export const FIRST_FIELD: Field = [9, 9];

export const sessions = new Map<GameName, Session>();
const engine = new Engine(() =>
  [...sessions.values()].flatMap(({ calls }) => calls.map((call) => ({ call }))),
);

/** The engine of all the games. After a change of language it deals them again, and makes their moves. */
export function games(): Engine {
  return engine.followLang();
}

export class Session {
  /** Mastermind's next guess, which reaches the workbook when it is played. */
  draft: string[] = [];
  private started?: number;
  private ended?: number;

  private constructor(
    public view: GameView,
    readonly calls: (Opening | Move)[],
  ) {
    sessions.set(view.game, this);
  }

  /** Without a number, deals any game. */
  static async deal(
    game: GameName,
    number: number | undefined,
    [width, height, mines]: Field,
  ): Promise<Session> {
    const view = await games().ask("deal", game, number, width, height, mines);
    return new Session(view, [["deal", game, Number(view.number), width, height, mines]]);
  }

  static async resume(game: GameName, bytes: Uint8Array): Promise<Session> {
    const view = await games().ask("resume", game, bytes);
    return new Session(view, [["resume", view.game, bytes]]);
  }

  get field(): Field {
    const { game, board, mines } = this.view;
    return game === "minesweeper" ? [board[0]?.length ?? 0, board.length, Number(mines)] : FIRST_FIELD;
  }

  /** `mastermind/5`, or with a field `minesweeper/5/9x9x10`. */
  get path(): string {
    const { game, number } = this.view;
    return [game, number, ...(game === "minesweeper" ? [this.field.join("x")] : [])].join("/");
  }

  /** From the first move to the end of the game. */
  get seconds(): number {
    return this.started === undefined ? 0 : Math.floor(((this.ended ?? Date.now()) - this.started) / 1000);
  }

  async move(move: Move): Promise<void> {
    this.view = await games().ask(...move);
    this.calls.push(move);
    this.started ??= Date.now();
    if (this.view.state !== "playing") this.ended = Date.now();
  }
}
